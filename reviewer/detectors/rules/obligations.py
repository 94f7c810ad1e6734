"""The words that carry a sentence's obligation, under the profile's convention."""

import functools

from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import MODALS, is_modal, main_modals
from reviewer.language.syntax import Sentence, Word


@functools.lru_cache(maxsize=16)  # most rules ask, about each sentence of a row
def carriers(sentence: Sentence, vocabulary: Vocabulary) -> list[Word]:
    """The last word of each obligation phrase. Where the sentence has none, its main modals, however weak."""
    modals = main_modals(sentence)
    found = [word for word in _obligation_words(sentence, vocabulary) if word in modals or word.lower not in MODALS]
    return found or modals


def has_obligation(sentence: Sentence, vocabulary: Vocabulary) -> bool:
    return bool(_obligation_words(sentence, vocabulary))


def is_note(sentence: Sentence) -> bool:
    """Whether it is marked as a remark, which is not meant to bind."""
    first = sentence.words[0]
    mark = first.at(2) if first.at(1).is_number else first.at(1)
    # "NOTE 2 The pump ..." is one, and "Example 2 should be shown" is not.
    is_label = mark.lower in (":", "-", "–", ".") or (first.at(1).is_number and mark.text[:1].isupper())
    return (
        (first.in_rationale and first.at(1).lower == ":")
        or (is_label and first.lower in ("note", "example", "nb", "remark", "comment"))
        or (first.lower, mark.lower) == ("note", "that")
    )


@functools.lru_cache(maxsize=16)
def _obligation_words(sentence: Sentence, vocabulary: Vocabulary) -> list[Word]:
    matches = vocabulary.obligations.find(word for word in sentence.words if not word.literal)
    return [match.last for match in matches if match.entry not in MODALS or is_modal(match.last)]
