import pytest

from tests.review.merging.projects import PUMP, project_of, write_csv


@pytest.fixture
def pump(tmp_path):
    with project_of(write_csv(tmp_path / "pump.csv", PUMP)) as review:
        yield review
