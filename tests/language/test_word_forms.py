"""The lemma cache gives what spaCy's own pipeline does."""

import csv

import pytest
import spacy

from reviewer.host.folders import resource
from reviewer.language import word_forms
from reviewer.language.word_forms import COMPONENTS, WordForms

AWKWARD = [
    "There is a log, and the log is there; there are logs that are full.",
    "Let's say it's gonna fail: y'all can't and won't let the pump's valves, e.g. V-1/V-2, run at 3.5km/h.",
    "The mice were given better maps (see https://example.org/a?b=1) and Dr. Who's 10% didn't.",
    "is",
]


@pytest.mark.parametrize("most_remembered", [0, 100_000])
def test_words_and_their_forms_are_those_of_the_whole_pipeline(english_model, monkeypatch, most_remembered):
    monkeypatch.setattr(word_forms, "_MOST_REMEMBERED", most_remembered)
    with resource("sample.csv").open(encoding="utf-8-sig") as file:
        texts = [*(max(line, key=len) for line in csv.reader(file) if line), *AWKWARD]
    stock, ours = (spacy.load(english_model, exclude=["ner"]) for _ in range(2))
    forms = WordForms(ours)
    for batch in (texts[::2], texts[1::2], AWKWARD[-1:], []):
        docs = list(ours.pipe(batch, disable=COMPONENTS))
        found = [
            [(token.text, *form) for token, form in zip(doc, each, strict=True)]
            for doc, each in zip(docs, forms.of(docs), strict=True)
        ]
        assert found == [
            [(token.text, token.lemma_.lower(), token.pos_, token.tag_, token.dep_) for token in doc]
            for doc in stock.pipe(batch)
        ]
