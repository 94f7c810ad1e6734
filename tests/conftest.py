import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from reviewer.host.folders import HOME_VARIABLE
from reviewer.host.qt_libraries import check_qt_libraries
from reviewer.language.models import ENGLISH, FOLDER_VARIABLE, MINILM, ensure_model
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import CERTAIN, UNCLEAR_PHRASE, Origin
from reviewer.review.judging import Judge

HIDDEN = 0.0001  # as the likelihood of a made-up finding; the model gives no more than three places

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # off the screen, Qt does not ask Windows for its fonts
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    """Before pytest-qt imports Qt, which would fail without naming the package to install."""
    try:
        check_qt_libraries()
    except ReviewerError as error:
        raise pytest.UsageError(str(error)) from error


@pytest.fixture(scope="session", autouse=True)
def english_model():
    """The real model, fetched once into the user's own data folder."""
    path = ensure_model(ENGLISH)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER_VARIABLE, str(path))
        yield path


@pytest.fixture(scope="session")
def fetched_embedding_model(english_model):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER_VARIABLE, "")
        patch.setenv(HOME_VARIABLE, str(english_model.parents[1]))
        return ensure_model(MINILM)


@pytest.fixture
def embedding_model(fetched_embedding_model, monkeypatch):
    """The real embedding model. Tests that do not ask for it run as if it had never been fetched."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(fetched_embedding_model.parent))
    return fetched_embedding_model


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test gets fresh settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    return folder


@pytest.fixture(autouse=True)
def steady_findings(request, monkeypatch):
    """Every finding of a word list or a pattern is taken as certain, and the tagger's own are left out.

    So refitting the models changes no test of what an analyst does with findings. A test with the mark `weighed` gets
    the real likelihoods, and a finding that a test makes up keeps its own.
    """
    if request.node.get_closest_marker("weighed"):
        return
    judge = Judge.judge

    def steady(finding):
        if finding.origin is not Origin.RULE or finding.likelihood in (CERTAIN, HIDDEN):
            return finding
        tier = 2 if finding.rule in ("missing-unit", "template-violation") else finding.tier
        return replace(finding, likelihood=CERTAIN, tier=tier)

    def judge_steadily(self, row, found, *rest):
        return judge(self, row, [steady(one) for one in found if one.rule != UNCLEAR_PHRASE], *rest)

    monkeypatch.setattr(Judge, "judge", judge_steadily)


@pytest.fixture(scope="session")
def corpus():
    """Other people's specifications and labels, which are not part of the project."""
    folder = Path(os.environ.get("REVIEWER_CORPUS") or Path(__file__).resolve().parents[2] / "shared" / "corpus")
    if not folder.is_dir():
        pytest.skip("the corpus is absent")
    return folder
