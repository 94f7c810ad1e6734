import pytest

from reviewer.detectors.classifier.reader import Reader
from reviewer.evaluation.hybrid.default_model import DefaultModel
from reviewer.evaluation.hybrid.default_scores import report
from reviewer.evaluation.hybrid.learning_curve import curve, evidence_for
from reviewer.evaluation.labelled import LabelledFile, LabelledRow
from reviewer.language.embeddings import Embedder
from reviewer.language.parser import load_parser
from tests.detectors.classifier.material import HOUSE

pytestmark = pytest.mark.filterwarnings("ignore:Got `batch_size`")


def house(labelled):
    def verb(text):
        start = text.index("shall ") + 6
        return start, text.index(" ", start)

    return LabelledFile("house.csv", tuple(LabelledRow(t, y, verb(t) if y else None) for t, y in labelled.items()))


def test_no_part_of_the_model_sees_the_row_that_it_scores(english_model, embedding_model):
    """So a row's culprit, which the context model and the tagger learn from, cannot change that row's own score."""
    parser, vague = load_parser(english_model), "The hoist shall rise smoothly and quietly."
    texts = [*HOUSE, vague]
    embedded = dict(zip(texts, Embedder(embedding_model).embed_words(texts), strict=True))
    runs = []
    for word in ("smoothly", "quietly"):
        row = LabelledRow(vague, True, (vague.index(word), vague.index(word) + len(word)))
        model = DefaultModel([LabelledFile("house.csv", (*house(HOUSE).rows, row))], parser, embedded)
        runs.append({each.evidence.text: each for each in model.out_of_fold()})
    assert runs[0][vague] == runs[1][vague]
    assert runs[0] != runs[1]
    assert "| house.csv | Flag every row | 0.516 | 1.000 |" in report(list(runs[0].values()))
    reader = Reader(model.fitted()[0])
    assert all((reader.read(text, embedded[text]).sentence > 0) == label for text, label in HOUSE.items())


def test_the_learning_curve_rises(embedding_model):
    more = {text.replace("The ", "Each ").replace(" the ", " one spare "): label for text, label in HOUSE.items()}
    lines = [line.split(" | ") for line in curve(evidence_for(house(HOUSE | more)), 3).splitlines()[2:]]
    f1 = {(line[0][2:], line[1]): float(line[2].split()[0]) for line in lines}
    assert f1["At random", "25"] > f1["None: the default model", "0"] + 0.3
