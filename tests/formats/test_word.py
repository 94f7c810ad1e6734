import io
import time
import unicodedata
from collections import Counter
from dataclasses import replace
from datetime import datetime

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.formats.exports import format_for
from reviewer.formats.writing.finding_keys import COMMENT_KEY_PREFIX, find_again, finding_key
from reviewer.formats.writing.package import zipped
from reviewer.model.decision import State
from reviewer.model.finding import Part
from tests.formats.builders import (
    at_random,
    confirming,
    entry,
    export,
    flag,
    libreoffice,
    members,
    pump_review,
    report,
    review_of,
    row,
)
from tests.formats.word_files import ANALYST, W, accepted, body, comments, document, run, with_ours_rejected

OPEN_XML = "vnd.openxmlformats-officedocument.wordprocessingml"
THEIRS = 'w:author="B. Author" w:date="2025-01-01T00:00:00Z"'
PUMP = document(
    run("P-1 The pump shall restart if prac") + run("tical", "<w:b/>") + run(" and log up to 40 faults."),
    run("P-2 The valve shall close ")
    + f'<w:del w:id="71" {THEIRS}><w:r><w:delText>slowly</w:delText></w:r></w:del>'
    + f'<w:ins w:id="72" {THEIRS}>{run("quickly and as needed")}</w:ins>'
    + run("."),
    '<w:r><w:t>P-3</w:t><w:tab/><w:t>The 😀 lamp shall blink</w:t><w:pict/><w:t xml:space="preserve"> as needed, see '
    f'</w:t></w:r><w:hyperlink w:anchor="x">{run("the lamp table")}</w:hyperlink>',
    run("End of the list."),
    comment="Who owns this?",
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "copy.docx"


def ours(path):
    return [(text, words) for author, text, words in comments(path) if author == ANALYST]


def test_comments_cover_their_words_and_rewrites_are_tracked(path):
    rewrites = {
        "P-2": "The valve shall close quickly, fully and as needed.",
        "P-3": "The 😀 lamp shall glow, see the new table",
    }
    export(
        review_of("pump.docx", PUMP, confirming("if practical", "up to", "fully and as", "new", rewrites=rewrites)),
        path,
    )
    assert [words for _, words in ours(path)] == ["if practical", "up to", "fully and as", "new"]
    assert accepted(path)[1:3] == [f"P-2 {rewrites['P-2']}", f"P-3\t{rewrites['P-3']}"]
    assert with_ours_rejected(path) == with_ours_rejected(PUMP)
    assert comments(path)[0] == ("B. Author", "Who owns this?", accepted(PUMP)[0])
    assert not body(path).findall(f".//{W}ins//{W}ins") + body(path).findall(f".//{W}del//{W}pict")
    ids = Counter(item.get(W + "id") for item in body(path).iter(W + "ins", W + "del", W + "commentReference"))
    assert max(ids.values()) == 1
    assert len(docx.Document(path).comments) == 5


@pytest.fixture
def east_of_greenwich():
    """Windows cannot change a process's time zone, and keeps the computer's."""
    follow = getattr(time, "tzset", lambda: None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        follow()
        yield
    follow()


def test_a_comment_has_the_local_time_since_word_shows_it_unconverted(path, east_of_greenwich):
    export(review := review_of("pump.docx", PUMP, confirming("if practical")), path)
    (shown,) = (comment.timestamp for comment in docx.Document(path).comments if comment.author == ANALYST)
    assert shown.timetuple()[:6] == time.localtime(datetime.fromisoformat(review.time).timestamp())[:6]


def test_every_other_part_is_kept_byte_for_byte(path, tmp_path):
    (tmp_path / "pump.docx").write_bytes(PUMP)
    before, after = (
        members(tmp_path / "pump.docx"),
        members(export(review_of("p.docx", PUMP, confirming("up to")), path)),
    )
    assert {name for name in before | after if before.get(name) != after.get(name)} == {
        "word/document.xml",
        "word/comments.xml",
    }


def test_only_confirmed_findings_and_chosen_questions_are_sent_by_default(path):
    def treat(made):
        if made.id != "P-1":
            return entry(made)
        return entry(
            made,
            flag(made, "pump"),
            flag(made, "restart", state=State.DISMISSED, send=True),
            flag(made, "if practical", state=State.CONFIRMED, note="Who decides?"),
            flag(made, "up to", "boundary-word", send=True, question="Is 40 allowed?"),
            flag(made, "faults", "boundary-word"),
        )

    review = review_of("pump.docx", PUMP, treat)
    (confirmed, _), (question, _) = ours(export(review, path))
    assert confirmed.splitlines()[:4] == [
        "Loophole",
        "Note: Who decides?",
        "Look at “if practical”.",
        "State the condition.",
    ]
    assert question.splitlines()[2] == "Is 40 allowed?"
    sent = [words for _, words in ours(export(review, path, all_findings=True))]
    assert sent == ["pump", "if practical", "up to", "faults"]


def test_a_copy_that_would_have_no_comments_says_so_beforehand(path):
    (note,) = format_for(path).warnings(review_of("pump.docx", PUMP, lambda made: entry(made, flag(made, "shall"))))
    assert "none goes out" in note


def test_keys_and_ranges_survive_libreoffice(path, tmp_path):
    review = review_of("pump.docx", PUMP, confirming("if practical", "as needed"))
    (saved,) = libreoffice([export(review, path)], "docx", tmp_path / "saved")
    assert len(ours(saved)) == 3
    for (text, words), each in zip(ours(saved), review.rows, strict=True):
        key = text.splitlines()[-1].removeprefix(COMMENT_KEY_PREFIX)
        assert find_again(key, each.row, each.findings).finding.text == words


def test_added_and_deleted_rows_are_tracked_paragraphs(path):
    review = review_of("pump.docx", PUMP)
    first, second, third = review.rows
    new = row("", "P-1-2", revised="The pump shall log as needed.")
    dropped_long_ago = replace(third.row, removed=True, imported=replace(third.row.imported, text="An older text."))
    review = replace(
        review,
        rows=(first, confirming("as needed")(new), third),
        removed_rows=(replace(second.row, removed=True), dropped_long_ago),
    )
    export(review, path)
    assert accepted(path) == [accepted(PUMP)[0], f"P-1-2 {new.text}", *accepted(PUMP)[2:]]
    assert [words for _, words in ours(path)] == ["as needed"]
    assert with_ours_rejected(path) == with_ours_rejected(PUMP)


def test_a_new_row_with_no_place_is_announced(path):
    review = replace(review_of("pump.docx", PUMP), rows=(entry(row("", "NEW-1", revised="Stop.")),))
    assert "NEW-1" in format_for(path).warnings(review)[0]


def test_a_finding_in_a_rationale_covers_its_words(path):
    source = document(
        run("P-1 The pump shall stop."), run("Rationale: Staff work where possible."), run("P-2 It shall go.")
    )
    review = review_of("pump.docx", source, confirming("where possible"))
    assert review.rows[0].findings[0].finding.part is Part.RATIONALE
    assert [words for _, words in ours(export(review, path))] == ["where possible"]


def test_what_word_cannot_track_or_anchor_is_said_in_a_comment(path):
    equation = "<m:oMath><m:r><m:t>x=42</m:t></m:r></m:oMath>"
    box = f"<w:r><w:pict><v:textbox><w:txbxContent><w:p>{run('P-2 The box shall warn as needed.')}</w:p>"
    source = document(run("P-1 The pump shall hold ") + equation, box + "</w:txbxContent></v:textbox></w:pict></w:r>")
    export(review_of("pump.docx", source, confirming("as needed", rewrites={"P-1": "The pump shall hold y=7"})), path)
    (proposal, _), (boxed, _) = ours(path)
    assert proposal == "Proposed wording\nThe pump shall hold y=7"
    assert boxed.startswith("Loophole: “as needed”")
    assert not body(path).findall(f".//{W}txbxContent//{W}commentReference")


def test_another_source_gives_a_plain_new_document(path, tmp_path):
    export(pump_review(), path, all_findings=True)
    assert [words for _, words in ours(path)] == ["up to", "and shall restart if practical", "if practical"]
    assert accepted(path)[-1] == "P-3\tthe flow in l/min, if practical"
    assert "the flow, as needed" in "".join(item[0] for item in with_ours_rejected(path)[0])
    headings = [each.text for each in docx.Document(path).paragraphs if each.style.name == "Heading 1"]
    assert headings == ["2 Faults", "3 Panel"]
    (saved,) = libreoffice([path], "docx", tmp_path / "saved")
    assert len(ours(saved)) == 3


WORDS = st.lists(st.sampled_from(["pump", "shall", "😀", "<b>", ",", " ", " ", "\n", "\t"]), min_size=1).map("".join)


@given(WORDS, WORDS, st.data())
def test_any_rewrite_can_be_accepted_or_rejected(tmp_path_factory, old, new, data):
    made = row(old, revised=new)
    start = data.draw(st.integers(0, len(new) - 1))
    words = new[start : data.draw(st.integers(start + 1, len(new)))]
    folder = tmp_path_factory.mktemp("any")
    path = export(report(entry(made, flag(made, words, after=start, state=State.CONFIRMED))), folder / "new.docx")
    assert accepted(path)[-1] == f"R-1\t{new}"
    assert ours(path)[0][1] == words
    assert with_ours_rejected(path) == with_ours_rejected(export(report(entry(row(old))), folder / "old.docx"))


def letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def test_real_documents(corpus, tmp_path):
    copies = {}
    for source in sorted((corpus / "documents").glob("*.docx")):
        review = review_of(source.name, source.read_bytes(), at_random(source.name))
        path = export(review, tmp_path / source.name)
        assert with_ours_rejected(path) == with_ours_rejected(source), source.name
        covered = {text.rpartition(COMMENT_KEY_PREFIX)[2]: (text, words) for text, words in ours(path)}
        findings = [(each.row, judged.finding) for each in review.rows for judged in each.findings]
        quoted = 0
        for of, finding in findings:
            text, words = covered[finding_key(of, finding)]
            if text.startswith("Loophole: "):
                quoted += 1
            else:
                assert letters(words) == letters(finding.text), source.name
        assert quoted <= len(findings) / 20, source.name
        copies[path] = len(comments(path))
    saved = libreoffice(list(copies), "odt", tmp_path / "saved")
    assert [members(path)["content.xml"].count(b"<office:annotation ") for path in saved] == list(copies.values())


@pytest.mark.parametrize(
    ("source", "template", "copy", "ordinary"),
    [
        ("pump.dotx", f"{OPEN_XML}.template", "copy.docx", f"{OPEN_XML}.document"),
        ("pump.dotm", "vnd.ms-word.template.macroEnabledTemplate", "copy.docm", "vnd.ms-word.document.macroEnabled"),
    ],
)
def test_the_copy_of_a_template_is_a_document(tmp_path, source, template, copy, ordinary):
    parts = members(io.BytesIO(PUMP))
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        f"{OPEN_XML}.document.main".encode(), f"{template}.main".encode()
    )
    types = members(export(review_of(source, zipped(parts)), tmp_path / copy))["[Content_Types].xml"].decode()
    assert f'"application/{ordinary}.main+xml"' in types
    assert "template" not in types
