import pytest

from reviewer.detectors.classifier.reader import read_texts
from reviewer.detectors.classifier.reading import decode_reading
from reviewer.detectors.classifier.verdict import RowFeatures
from reviewer.detectors.rules.engine import check_rows
from reviewer.language.parser import load_parser
from reviewer.model.checks import RowInput
from reviewer.model.profile import Profile


@pytest.fixture(scope="session")
def evidence(english_model, fetched_embedding_model):
    parser = load_parser(english_model)

    def of(*texts):
        readings = map(decode_reading, read_texts(fetched_embedding_model, texts))
        return list(map(RowFeatures.of, texts, readings, check_rows(list(map(RowInput, texts)), Profile(), parser)))

    return of
