"""Against the real MediaWiki and Ollama that `.ci/servers start` runs on loopback."""

import os

import pytest

from reviewer.detectors.pragmatic.knowledge.addresses import is_local
from reviewer.detectors.pragmatic.knowledge.crawl import crawl
from reviewer.detectors.pragmatic.knowledge.model_server import ModelServer
from reviewer.detectors.pragmatic.knowledge.web import ServerUnusable
from reviewer.detectors.pragmatic.knowledge.wiki import Wiki
from reviewer.detectors.pragmatic.served import REWRITE, Draft
from tests.detectors.pragmatic.fixtures import AGREES, DIVERGES, TITLES, write_rows


def started(variable):
    if not (address := os.environ.get(variable)):
        pytest.skip("`.ci/servers start` has not been run")
    assert is_local(address)
    return address


@pytest.fixture
def wiki():
    return started("REVIEWER_TEST_WIKI")


@pytest.fixture
def ollama():
    return started("REVIEWER_TEST_OLLAMA")


def test_a_crawl_follows_redirects_search_and_visible_categories(wiki):
    texts = list(crawl(Wiki(wiki), ["real time", "backup", "cold start", "dewpoint", "keeper wick", "zzzz"], 100))
    found = {level: {text.title for text in texts if text.level is level} for level in TITLES}
    assert found == {level: {*titles, *(["Lighthouse"] * (level == 0))} for level, titles in TITLES.items()}
    assert "[[" not in "".join(text.text for text in texts)


def test_a_missing_model_is_named(ollama):
    with pytest.raises(ServerUnusable, match="absent"):
        ModelServer(ollama).ask("absent", "Rewrite.", {}, Draft)


@pytest.fixture
def check(wiki, tmp_path, reviewer):
    """Crawls the wiki, and checks the texts against it."""

    def run(*texts):
        (keywords := tmp_path / "keywords.txt").write_text("real time\nbackup\n")
        reviewer("bases", "crawl", "Plant", "--wiki", wiki, "--keywords", keywords, "--allow-sending")
        checked = reviewer("check", write_rows(tmp_path / "spec.csv", texts), "--with", "pragmatic", "--format", "json")
        return [row["pragmatic"] for row in checked["requirements"]]

    return run


def test_the_built_in_engine_tells_the_wikis_terms_apart(models, wiki, check):
    diverges, agrees = check(DIVERGES, AGREES)
    assert (diverges["ambiguous"], agrees["ambiguous"]) == (True, False)
    assert diverges["questions"][0]["readings"]["expert"]["address"].startswith(wiki.removesuffix("api.php"))


@pytest.mark.timeout(900)
def test_a_served_model_and_embedder_carry_the_whole_cascade(ollama, reviewer, check):
    """So small a model answers poorly, and not alike on every processor. Only the form is checked."""
    models = ("--model", "chat", "--embedding-model", "embedder")
    assert "384 numbers" in reviewer("engine", "server", "--address", ollama, *models, "--timeout", 300, "--test")
    texts = (DIVERGES, AGREES, "The server shall stream real time video.")
    rows = check(*texts)
    asked = [(text, q) for text, row in zip(texts, rows, strict=True) for q in row["questions"] + row["settled"]]
    assert all(text[question["start"] : question["end"]] == question["term"] for text, question in asked)
    assert any(question["readings"] for _, question in asked)
    assert all(row["error"] for row in rows if row["ambiguous"] is None)


def test_a_served_model_drafts_in_the_form_that_is_asked_for(ollama):
    """The cascade withholds this model's rewrites, as they are no better than the requirement."""
    assert ModelServer(ollama, timeout=300).ask("chat", REWRITE, {"requirement": AGREES}, Draft).rewrite
