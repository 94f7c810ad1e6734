"""Reads a finding's row as an analyst would: is this the obligation or the prose around it, and is the word settled?"""

import functools
from bisect import bisect_left
from dataclasses import replace
from operator import attrgetter

from reviewer.detectors.rules.obligations import is_note
from reviewer.detectors.rules.quantities.amounts import has_measure
from reviewer.detectors.rules.rule import Hit
from reviewer.detectors.rules.terms import is_likely_term
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import is_modal, main_modals
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Sentence, Statement, Word
from reviewer.model.finding import Sign

_START = attrgetter("start")
_OBLIGING_MODALS = word_set("shall must should will")
_OBLIGING_VERBS = word_set("have need require want agree attest ensure")
_EXAMPLES = word_set("e.g. e.g eg example instance such")
_SPELLS_OUT = word_set("i.e. i.e namely meaning defined specified according accordance per following")
_DEFINES = word_set("( : i.e. i.e namely meaning")
_GIVES_FIGURE = word_set("with at within every that")
_SCALE_VALUES = word_set("Low Medium High Small Large Short Long Slow Fast Normal")
_LONGEST_TITLE = 8  # words


def with_signs(hit: Hit, statement: Statement, vocabulary: Vocabulary) -> Hit:
    words = statement.words
    inside = words[bisect_left(words, hit.start, key=_START) : bisect_left(words, hit.end, key=_START)]
    if not inside:
        return hit
    first, last = inside[0], inside[-1]
    obliging, earlier = _obliging(statement, vocabulary), first.before(12)
    signs = {
        Sign.EXPLANATION: obliging and first.sentence not in obliging,
        Sign.NO_OBLIGATION: not obliging,
        Sign.NOTE: is_note(first.sentence),
        Sign.TITLE: obliging and _is_in_title(first, statement),
        Sign.CONDITION: first.in_condition,
        Sign.PURPOSE: first.in_rationale,
        Sign.EXAMPLE: any(word.lower in _EXAMPLES for word in earlier),
        Sign.BRACKET: sum((word.lower == "(") - (word.lower == ")") for word in earlier) > 0,
        Sign.TERM: is_likely_term(last, vocabulary) or _is_scale_value(last, statement),
        Sign.SETTLED: _is_settled(first, last, vocabulary),
        Sign.CRITERION: _has_criterion(first, last, vocabulary),
        Sign.NARROWED: _is_narrowed(last),
        Sign.PREDICATE: _is_predicate(last),
    }
    return replace(hit, signs=tuple(sign for sign, shows in signs.items() if shows))


@functools.lru_cache(maxsize=2)
def _obliging(statement: Statement, vocabulary: Vocabulary) -> frozenset[Sentence]:
    return frozenset(sentence for sentence in statement.sentences if _obliges(sentence, vocabulary))


def _obliges(sentence: Sentence, vocabulary: Vocabulary) -> bool:
    """In any convention: "shall", "has to", a story's "I want" or a command."""
    root = sentence.root
    is_command = root.tag == "VB" and not root.dependents("nsubj", "nsubjpass", "aux")
    return (
        is_command
        or (root.lemma in _OBLIGING_VERBS and bool(root.dependents("xcomp", "ccomp")))
        or any(vocabulary.obligations.find(sentence.words))
        or any(modal.lower in _OBLIGING_MODALS for modal in main_modals(sentence))
    )


def _is_in_title(word: Word, statement: Statement) -> bool:
    """ "Fast restart – The pump shall …", or the same on a line of its own."""
    words = word.sentence.words
    if word.sentence is not statement.sentences[0] or word.sentence.is_item or word.index >= _LONGEST_TITLE:
        return False
    for later in words[: _LONGEST_TITLE + 1]:
        if is_modal(later) or later.tag in ("VBZ", "VBP"):
            return False
        if later.lower in (":", "–", "—") or (later.lower == "-" and later.start > later.at(-1).end):
            return word.index < later.index
    return len(words) <= _LONGEST_TITLE and len(statement.sentences) > 1


def _is_settled(first: Word, last: Word, vocabulary: Vocabulary) -> bool:
    later = last.after(12)
    # "Too large to fit", "long enough to read".
    sets_a_test = (first.lower == "too" or "enough" in (last.lower, last.at(1).lower)) and any(
        word.tag == "TO" for word in later[:2]
    )
    return (
        sets_a_test
        or has_measure([*first.before(2), *later[:4]])
        or any(_is_amount(word, vocabulary) for word in later)
        or any(word.lower in _SPELLS_OUT or word.lower == ":" for word in later[:6])
    )


def _is_narrowed(word: Word) -> bool:
    """ "A secure (encrypted) link", "long enough to read", "portable to Linux": the author has begun to say how."""
    following = word.at(1)
    if following.lower == "(":
        return word.pos == "ADJ" and word.at(2).pos in ("ADJ", "VERB") and word.at(3).lower == ")"
    if word.lower == "enough":
        return following.tag == "TO"
    name = word.at(3) if word.at(2).lower == "the" else word.at(2)
    return word.pos == "ADJ" and following.lower == "to" and name.pos == "PROPN" and name.text[:1].isupper()


def _is_scale_value(word: Word, statement: Statement) -> bool:
    """An item that says only "High" names a setting."""
    is_last = word.start + len(word.text) >= len(statement.text.rstrip(" .,;"))
    return word.text in _SCALE_VALUES and is_last and len(statement.text[: word.start].split()) <= 1


def _has_criterion(first: Word, last: Word, vocabulary: Vocabulary) -> bool:
    if first.lower == "too":
        return last.at(1).tag == "TO"
    opener = last.at(2) if last.at(1).lower == "," else last.at(1)
    is_spelled_out = opener.lower in _DEFINES or (last.at(1).lower == "," and opener.lower in _GIVES_FIGURE)
    return is_spelled_out and any(_is_amount(word, vocabulary) for word in opener.after(10))


def _is_amount(word: Word, vocabulary: Vocabulary) -> bool:
    return word.is_number and word.at(1).lower.rstrip(".") in vocabulary["units"]


def _is_predicate(word: Word) -> bool:
    while word.dep == "conj":
        word = word.head
    verb = word.head if word.dep in ("acomp", "attr", "advmod") else word
    return verb is not word and any(map(is_modal, verb.dependents("aux")))
