"""The report, read back from its PDF and its web page."""

import subprocess
import sys
from dataclasses import replace

import pypdfium2
import pytest
from lxml import html

from reviewer.formats.exports import write_report
from reviewer.formats.report import fonts
from reviewer.model.decision import State
from reviewer.model.grade import Grade, RevisionFigures
from tests.formats.builders import DOCUMENT, entry, export, flag, pump_review, report, row

TRAP = "<script>document.title = 'ran'</script> =1+1 <img src=x> \"&amp;' </p></style> {nb} **a** (\\) {{ 1 }}"


def pages(review, folder):
    path = export(review, folder / "report.pdf")
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(path.read_bytes())]


def web_page(review, folder):
    return html.fromstring(export(review, folder / "report.html").read_bytes())


@pytest.fixture(params=["pdf", "html"])
def text_of(request, tmp_path):
    if request.param == "pdf":
        return lambda review: " ".join(pages(review, tmp_path))
    return lambda review: " ".join(web_page(review, tmp_path).body.text_content().split())


def test_it_answers_a_manager_and_keeps_the_private_out(text_of):
    earlier = {DOCUMENT.key: (RevisionFigures(1, Grade("E", 7), 3, 2),)}
    text = text_of(replace(pump_review(), documents=(replace(DOCUMENT, revision=2),), earlier=earlier))
    for answer in (
        "Wording grade D Provisional: 2 of 3 standing findings not reviewed yet",
        "Requirements flagged 1 of 3 (34%) with a standing finding; 1 with a confirmed defect",
        "Gate Fails 1 blocking finding: 1 confirmed",
        "Findings reviewed 60% 2 open, 1 confirmed, 0 closed, 2 dismissed",
        "E 2 Faults 1 of 1",
        "D P-1 The pump shall log",
        "faults and shall restart if practical.",
        "Supplier 1 0",
        "E 1 2 of 3 7 D 2 1 of 3 3",
        "Note: Who decides?",
    ):
        assert answer in text
    assert not any(word in text for word in ("Agreed.", "Agree the unit", "Release", "complete", "correct"))


@pytest.mark.parametrize(
    ("review", "said"),
    [
        (report(entry(row("Stop."))), ["Wording grade A No finding stands", "Gate Passes"]),
        (report(entry(row("Stop.")), unchecked=1, gate_doubt="Not checked"), ["Wording grade –", "Gate Unknown"]),
        (report(entry(row("Stop.")), scope="blocking tier"), ["Every figure is limited to: blocking tier."]),
    ],
)
def test_it_claims_no_more_than_was_checked(text_of, review, said):
    text = text_of(review)
    assert [part for part in said if part not in text] == []


def test_users_text_stays_text_and_nothing_is_loaded(tmp_path):
    made = row(TRAP, TRAP, section=TRAP)
    found = flag(made, "<script>", state=State.CONFIRMED, note=TRAP, owner=TRAP)
    review = replace(report(entry(made, found), analyst=TRAP, notes=(TRAP,)), title=TRAP)
    page = web_page(review, tmp_path)
    assert page.xpath("//script | //img | //*[@src] | //*[@href != 'data:,']") == []
    for text in (page.body.text_content(), " ".join(pages(review, tmp_path))):
        assert f"Note:{TRAP}".replace(" ", "") in "".join(text.split())


def test_the_fullest_first_page_is_one_page_and_a_long_row_loses_no_word(tmp_path):
    words = " ".join(f"word{number}" for number in range(1500))
    entries = []
    for number in range(8):
        made = row(f"{words} up to and shall", f"SYSTEM-REQUIREMENT-{number:04}", section=f"{number} {words[:300]}")
        owner = f"The supplier's team number {number}"
        found = (
            flag(made, "word700 word701", rule, State.CONFIRMED, owner=owner) for rule in ("loophole", "non-atomic")
        )
        entries.append(entry(made, *found))
    earlier = {DOCUMENT.key: tuple(RevisionFigures(number, Grade(), 5000, 4000) for number in range(1, 9))}
    first, *details = pages(report(*entries, earlier=earlier), tmp_path)
    assert "4 others" in first
    assert "A finding is an indicator" in first
    found = " ".join(details).split()
    assert min(found.count(f"word{number}") for number in range(0, 1500, 7)) >= 8


def test_other_scripts_use_the_systems_fonts_and_a_missing_one_is_named(tmp_path, monkeypatch):
    if fonts.fallbacks(frozenset("→ש"))[1]:
        pytest.skip("no installed font has Hebrew")
    made = row("Насос, αντλία → שלום if practical", section="→ Pump ש")
    review = report(entry(made, flag(made, "if practical")))
    first, second = pages(review, tmp_path)
    assert all(word in second for word in ("Насос", "αντλία", "→", "ש", "1 of 1"))
    assert "0 of 1" in first  # what follows another font is in ours again

    monkeypatch.setattr(fonts, "_installed", list)
    fonts.fallbacks.cache_clear()
    (note,) = write_report(review, tmp_path / "bare.pdf")
    fonts.fallbacks.cache_clear()
    assert "→ (U+2192)" in note
    assert "Н" not in note


def test_the_pdf_needs_no_qt_and_the_window_starts_without_the_writers(tmp_path):
    def loaded(script):
        ending = "; import sys; print(*{'PySide6', 'fpdf', 'jinja2'} & set(sys.modules))"
        return subprocess.check_output([sys.executable, "-c", script + ending], text=True).split()

    assert loaded("import reviewer.cli.export, reviewer.formats.report.pdf") == ["fpdf"]
    assert loaded("import reviewer.gui.features") == ["PySide6"]


def test_a_reworded_finding_shows_the_new_words_and_whose_they_are(text_of):
    before, now = row("The pump shall stop if practical."), "The pump shall stop within 2 s."
    gone = (entry(before, replace(flag(before, "if practical", state=State.CONFIRMED), is_gone=True)),)
    rewritten = replace(before, text=now)
    revised = replace(rewritten, imported=replace(before.imported, text=now))
    assert "As rewritten in the review: The pump shall stop" in text_of(report(entry(rewritten), gone=gone))
    assert f"Now: {now}" in text_of(report(entry(revised), gone=gone))
    assert "0 confirmed, 1 reworded, 0 closed" in text_of(report(entry(revised), gone=gone))
