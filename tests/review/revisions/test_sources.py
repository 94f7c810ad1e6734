from reviewer.review.revisions.sources import changed_sources
from tests.review.projects import PUMP, write_csv


def test_a_source_that_changed_on_disk_is_noticed(pump, tmp_path):
    def changed():
        return [path for _, path, _ in changed_sources(pump.state.documents_in_order(), pump.file.path)]

    source = write_csv(tmp_path / "pump.csv", PUMP)
    assert changed() == []
    write_csv(source, PUMP | {"R-7": "The lamp shall glow."})
    assert changed() == [source]
    source.unlink()
    assert changed() == []
