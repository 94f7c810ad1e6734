"""The report in real headless Chromium."""

import os
import shutil
import subprocess
from dataclasses import replace

import pytest
from lxml import html

from tests.formats.builders import entry, export, flag, pump_review, report, row

TRAP = "<script>document.title = 'ran'</script> =1+1 <img src=x onerror=alert(1)> \"&amp;' </p></style>"


def chromium(path, option):
    program = shutil.which("chromium") or shutil.which("google-chrome") or pytest.skip("Chromium is not installed")
    command = [program, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    command += [
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ]
    command += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command += [f"--user-data-dir={path.parent / 'profile'}", "--no-pdf-header-footer", option, path.as_uri()]
    return subprocess.run(command, capture_output=True, check=True, timeout=170).stdout.decode()


def printed(path):
    reader = shutil.which("pdftotext") or pytest.skip("pdftotext is not installed")
    chromium(path, f"--print-to-pdf={path.with_suffix('.pdf')}")
    return " ".join(subprocess.check_output([reader, "-raw", path.with_suffix(".pdf"), "-"]).decode().split())


def test_users_text_stays_text_and_nothing_is_loaded(tmp_path):
    made = replace(row(TRAP, TRAP, section=TRAP, rationale=TRAP), comment=TRAP, own_cells={TRAP: TRAP})
    review = report(entry(made, flag(made, "<script>", note=TRAP)), analyst=TRAP, notes=(TRAP,), own_columns=(TRAP,))
    page = html.fromstring(chromium(export(replace(review, title=TRAP), tmp_path / "report.html"), "--dump-dom"))
    assert page.findtext(".//title") == f"Review of {TRAP}"
    assert page.xpath("//script | //img | //*[@src] | //*[@onerror] | //*[@href != 'data:,']") == []
    assert page.xpath("string(//p[@class='text'])") == page.findtext(".//h4") == page.findtext(".//h3") == TRAP
    assert page.xpath("//p[@class='text']/mark/text()") == ["<script>"]


def test_it_prints_what_its_two_switches_show(tmp_path):
    path = export(pump_review(), tmp_path / "report.html")
    text = printed(path)
    for shown in (
        "ISO 29148",
        "The panel shall show:",
        "Original text: the flow, as needed",
        "Who decides?",
        "Page 1 of",
    ):
        assert shown in text
    assert "blacklisted" not in text
    assert "Show dismissed" not in text

    path.write_text(path.read_text("utf-8").replace('type="checkbox"', 'type="checkbox" checked'), "utf-8")
    text = printed(path)
    assert "blacklisted" in text
    assert "The panel shall show:" not in text
