import pytest

from reviewer.extraction import load_source
from reviewer.host.settings import change_settings
from reviewer.model.decision import State
from reviewer.review import triage
from reviewer.review.merge_plan import MergeKind
from reviewer.review.related_projects import find_relative
from reviewer.review.revisions.resemblance import resemblance
from reviewer.review.revisions.sources import changed_sources
from tests.review.merging.drafts import invented
from tests.review.merging.projects import PUMP, export, finding, with_replies, write_csv


@pytest.fixture
def relative(pump, tmp_path):
    (tmp_path / "damaged.review").write_text("no database")
    paths = (tmp_path / "gone.review", tmp_path / "damaged.review", pump.file.path)
    change_settings(recent_projects=tuple(map(str, paths)))

    def find(path):
        found = find_relative(load_source(path))
        assert found is None or found.project == pump.file.path
        return found and found.kind

    return find


def test_a_revision_and_a_copy_are_known_under_any_name(relative, tmp_path):
    assert relative(write_csv(tmp_path / "x.csv", PUMP)) is MergeKind.DOCUMENT
    reworded = {name: text.replace("The", "Each", 1) for name, text in PUMP.items()}
    assert relative(write_csv(tmp_path / "x.csv", reworded)) is MergeKind.REVISION
    assert relative(write_csv(tmp_path / "x.csv", [(one.id, one.text) for one in invented(6)])) is None


def test_exports_lead_to_their_project(pump, relative, tmp_path):
    triage.decide(pump, [finding(pump, "R-1", "quickly")], State.CONFIRMED, "fast")
    assert relative(export(pump, tmp_path / "x.xlsx")) is MergeKind.WORKBOOK
    back = with_replies(export(pump, tmp_path / "x.docx"), tmp_path / "y.docx", {"Note: fast": "Yes."})
    assert relative(back) is MergeKind.REPLIES


def test_a_shared_template_or_an_excerpt_makes_no_revision():
    one, other = ([f"The system shall be able to {verb} {n}" for n in range(30)] for verb in ("print", "scan"))
    assert not resemblance(one, other).is_related
    assert resemblance(one, one[:3]).is_related
    assert not resemblance(one, one[:3]).is_revision


def test_a_source_that_changed_on_disk_is_noticed(pump, tmp_path):
    def changed():
        return [path for _, path, _ in changed_sources(pump.state.documents_in_order(), pump.file.path)]

    source = write_csv(tmp_path / "pump.csv", PUMP)
    assert changed() == []
    write_csv(source, PUMP | {"R-7": "The lamp shall glow."})
    assert changed() == [source]
    source.unlink()
    assert changed() == []
