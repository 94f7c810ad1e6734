"""Step 4 of the built-in engine: whether a sentence has the form of an answer about a term."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from reviewer.detectors.pragmatic.definitions import definition_of
from reviewer.detectors.pragmatic.results import Evidence
from reviewer.detectors.pragmatic.wording import mentions, term_stems
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.units import amounts_in

# What these rules find is a matter of degree, which a figure can settle.
_DEGREES = frozenset({"vague-time", "subjective-language", "ambiguous-modifier", "non-verifiable-term"})
_BOUND = re.compile(
    r"(?:(?:within|every|after|in|for|under|below|above|over|at least|at most|up to|once|per|"
    r"(?:no |not )?(?:more|less|fewer|later|older|longer) than) )*$",
    re.I,
)
_CLOCK = re.compile(r"\b(?:\d|hourly|daily|weekly|monthly|(?:a|an|each|every|per) (?:second|minute|hour|day|week))")


@dataclass(frozen=True, slots=True)
class Said:
    evidence: Evidence
    words: str  # those of its words that settle the term
    is_definition: bool


def said_about(term: str, flagged_by: Collection[str], sentence: Evidence, vocabulary: Vocabulary) -> Said | None:
    stems, text = term_stems(term), sentence.text
    is_degree = not _DEGREES.isdisjoint(flagged_by)
    # What the document says of "standards" says nothing of how standard a thing must be.
    if not any(not is_degree or text[end - 1] != "s" or term.endswith("s") for _, end in mentions(stems, text)):
        return None
    is_time = "vague-time" in flagged_by
    if definition := definition_of(stems, text):
        # "Real time means without delay" answers nothing.
        is_exact = not is_time or _CLOCK.search(definition) or _figure(definition, vocabulary, is_time)
        return Said(sentence, definition, is_definition=True) if is_exact else None
    if is_degree and (figure := _figure(text, vocabulary, is_time)):
        return Said(sentence, figure, is_definition=False)
    return None


def _figure(text: str, vocabulary: Vocabulary, is_time: bool) -> str | None:
    """The first amount with a unit, and the words that make it a limit."""
    for amount in amounts_in(text, vocabulary["units"]):
        if amount.unit and (not is_time or amount.unit.quantity in ("time", "frequency")):
            bound = _BOUND.search(text[: amount.start])
            return text[bound.start() if bound else amount.start : amount.end]
    return None
