import random

import pytest

from reviewer.detectors.likelihood.features import named_features
from reviewer.evaluation.likelihood import table as measures
from reviewer.evaluation.likelihood.cases import Case, Proposal, outcome_of
from reviewer.evaluation.likelihood.data import Defect, Sample, Source
from reviewer.evaluation.likelihood.fitting import out_of_fold, thresholds_for
from reviewer.evaluation.likelihood.refit import set_aside_outcomes
from reviewer.evaluation.likelihood.table import Outcome, table
from reviewer.language.parser import load_parser
from reviewer.model.finding import Finding


def finding(rule="loophole", word="word"):
    return Finding(rule, 1, 0, len(word), word, "")


def test_a_second_finding_on_one_defect_is_not_right():
    both = [finding(), finding("weak-word")]
    figures = table([Outcome([Defect(0, 4, "vague", "major")], both, both), Outcome([], both, [])])
    assert [figures[name].value for name in (measures.SHOWN_RIGHT, measures.MAJOR_SHOWN, measures.CLEAN)] == [0.5, 1, 1]


def test_the_fit_learns_which_words_matter_and_blocks_only_those():
    chance, cases = random.Random(1), []
    for number in range(1200):
        word, share = (("sure", 0.95), ("idle", 0.1))[number // 4 % 2]
        defects = (Defect(0, 4, "vague", "major"),) * (chance.random() < share)
        proposal = Proposal(found := finding(word=word), named_features(found), {})
        cases.append(Case(Sample(Source.INSPECTED, word, defects, number % 4), [proposal]))
    weighed = out_of_fold(cases)
    thresholds = thresholds_for(weighed)
    assert {one.text for pair in weighed for one in outcome_of(*pair, thresholds).blocking} == {"sure"}
    assert {one.text for pair in weighed for one in outcome_of(*pair, thresholds).shown} == {"sure"}


@pytest.mark.timeout(600)
def test_the_published_figures_hold_on_the_documents_that_are_set_aside(corpus, english_model):
    figures = table(set_aside_outcomes(corpus, load_parser(english_model))["Set aside"])
    published = {
        measures.BLOCKING_RIGHT: 0.79,
        measures.SHOWN_RIGHT: 0.53,
        measures.MAJOR_SHOWN: 0.52,
        measures.CLEAN: 0.83,
    }
    assert {name: figures[name].value for name, value in published.items() if figures[name].value < value - 0.03} == {}
