"""Other people's specifications, read with no options."""

import json

from reviewer.extraction import read_file
from reviewer.formats import libreoffice
from tests.benchmarks.reading import faults


def test_real_specifications(corpus):
    folder = corpus / "documents"
    wrong = {
        expected["file"]: faults([(r.id, r.text) for r in read_file(folder / expected["file"]).requirements], expected)
        for expected in json.loads((folder / "manifest.json").read_text("utf-8"))
        if libreoffice.find_program() or not expected["file"].endswith(".doc")
    }
    assert wrong == {name: [] for name in wrong}


def test_list_items_have_their_lead_ins(corpus):
    for name in ("va-aware-rsd.docx", "va-aware-rtm.xlsx"):
        requirements = read_file(corpus / "documents" / name).requirements
        assert len(requirements) >= 170
        assert [r.id for r in requirements if "shall" not in r.text and "must" not in r.text and not r.lead_in] == []
