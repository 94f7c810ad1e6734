import pytest

from reviewer.extraction import read_file
from reviewer.host.folders import resource
from reviewer.review.opening import create_project


@pytest.fixture
def new_project(tmp_path):
    def make(folder="local"):
        (tmp_path / folder).mkdir(exist_ok=True)
        path = tmp_path / folder / "spec.review"
        create_project(path, read_file(resource("sample.csv")), None).close()
        return path

    return make
