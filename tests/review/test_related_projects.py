import pytest

from reviewer.extraction import load_source
from reviewer.host.settings import change_settings
from reviewer.model.decision import State
from reviewer.review import triage
from reviewer.review.filtering import RowFilter
from reviewer.review.merge_plan import MergeKind
from reviewer.review.related_projects import find_related_project
from reviewer.review.revisions.similarity import resemblance
from tests.review.projects import PUMP, export, finding, with_replies, write_csv
from tests.review.revisions.drafts import invented


@pytest.fixture
def related(pump, tmp_path):
    (tmp_path / "damaged.review").write_text("no database")
    paths = (tmp_path / "gone.review", tmp_path / "damaged.review", pump.file.path)
    change_settings(recent_projects=tuple(map(str, paths)))

    def find(path):
        found = find_related_project(load_source(path))
        assert found is None or found.project == pump.file.path
        return found and found.kind

    return find


def test_a_revision_and_a_copy_are_known_under_any_name(related, tmp_path):
    assert related(write_csv(tmp_path / "x.csv", PUMP)) is MergeKind.DOCUMENT
    reworded = {name: text.replace("The", "Each", 1) for name, text in PUMP.items()}
    assert related(write_csv(tmp_path / "x.csv", reworded)) is MergeKind.REVISION
    assert related(write_csv(tmp_path / "x.csv", [(one.id, one.text) for one in invented(6)])) is None


def test_exports_lead_to_their_project(pump, related, tmp_path):
    triage.decide(pump, [finding(pump, "R-1", "quickly")], State.CONFIRMED, "fast")
    assert related(export(pump, tmp_path / "x.xlsx")) is MergeKind.WORKBOOK
    back = with_replies(export(pump, tmp_path / "x.docx"), tmp_path / "y.docx", {"Note: fast": "Yes."})
    assert related(back) is MergeKind.REPLIES


@pytest.mark.parametrize("name", ["x.docx", "x.reqif"])
def test_a_filtered_export_leads_to_its_project(pump, related, tmp_path, name):
    assert related(export(pump, tmp_path / name, only=RowFilter(search="valve"))) is MergeKind.WORKBOOK


def test_a_shared_template_or_an_excerpt_makes_no_revision():
    one, other = ([f"The system shall be able to {verb} {n}" for n in range(30)] for verb in ("print", "scan"))
    assert not resemblance(one, other).is_related
    assert resemblance(one, one[:3]).is_related
    assert not resemblance(one, one[:3]).is_revision
