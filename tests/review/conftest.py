import pytest

from reviewer.detectors.rules.engine import check_rows
from reviewer.language.parser import load_parser
from reviewer.model.checks import Detections
from reviewer.model.finding import Origin
from reviewer.model.specification import ImportChoices, Requirement, Source, Specification
from reviewer.review.opening import create_project
from tests.review.projects import PUMP, project_of, write_csv


@pytest.fixture(scope="session")
def recheck(english_model):
    """Runs the real rules for single requirements in this process, which spares each test a worker's start."""
    parser = load_parser(english_model)

    def run(review):
        state = review.state
        results = check_rows([state.input_of(row) for row in state.live_rows()], state.profile, parser)
        review.findings.take(Origin.RULE, Detections(dict(zip(state.order, results, strict=True))))

    return run


@pytest.fixture
def new_review(tmp_path, recheck):
    """Makes a real project of the texts, with the ids R-1, R-2 and so on. A text that starts with "- " is an item."""
    opened = []

    def make(*texts, check=True):
        requirements, lead_in = [], None
        for number, text in enumerate(texts, 1):
            is_item = text.startswith("- ")
            requirements.append(
                Requirement(f"R-{number}", text.removeprefix("- "), lead_in=lead_in if is_item else None)
            )
            lead_in = lead_in if is_item else requirements[-1].key
        source = Source("spec.csv", "\n".join(texts).encode())
        specification = Specification(source, ImportChoices(), tuple(requirements))
        opened.append(review := create_project(tmp_path / f"spec{len(opened)}.review", specification, None))
        if check:
            recheck(review)
        return review

    yield make
    for review in opened:
        review.close()


@pytest.fixture
def pump(tmp_path):
    with project_of(write_csv(tmp_path / "pump.csv", PUMP)) as review:
        yield review
