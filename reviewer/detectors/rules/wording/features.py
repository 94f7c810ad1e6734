"""Describes one use of a suspect word to the context model."""

import math
from collections.abc import Iterator, Sequence

from reviewer.detectors.rules.quantities.amounts import amount_at, has_measure
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.candidates import Candidate
from reviewer.language.modals import is_modal
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Word

WORD = "word "  # starts every feature that names the suspect word itself
_SPELLS_OUT = word_set("e.g. i.e. such including like namely : (")
_CITES = word_set("see refer according accordance defined specified described per chapter section table")
_MEANS = word_set("using by via through with")


def features(candidate: Candidate, vocabulary: Vocabulary) -> list[str]:
    first, last = candidate.match.first, candidate.match.last
    core = next((word for word in candidate.match.words if word.head not in candidate.match.words), first)
    grammar = list(_grammar(core, first, last))
    setting = list(_setting(candidate, vocabulary))
    neighbours = list(_neighbours(core, first, last))
    stem = _stem(candidate.match.entry)
    kind = f"list={candidate.source}"
    return [
        kind,
        *grammar,
        *setting,
        *neighbours,
        *(f"{kind} {feature}" for feature in (*grammar, *setting)),
        f"{WORD}{candidate.match.entry}",
        f"{WORD}{stem}~",
        *(f"{WORD}{stem}~ {feature}" for feature in (*grammar, *setting, *neighbours)),
    ]


def is_identity(feature: str) -> bool:
    """Whether the feature names the word or its stem, and nothing else."""
    return feature.startswith(WORD) and "~ " not in feature


def stem_in(described: Sequence[str]) -> str:
    return next(feature for feature in described if is_identity(feature) and feature.endswith("~"))


def _stem(entry: str) -> str:
    """Enough to let "secure", "securely" and "security" share what is learned."""
    for suffix in ("ility", "ily", "ly", "ity", "er", "ed", "le", "e", "y", "s"):
        if entry.endswith(suffix) and len(entry) - len(suffix) > 2:
            return entry.removesuffix(suffix)
    return entry


def _grammar(core: Word, first: Word, last: Word) -> Iterator[str]:
    role = core
    while role.dep == "conj":
        role = role.head
    yield f"tag={core.tag}"
    yield f"dep={role.dep}"
    yield f"path={role.dep}>{role.head.dep}"
    yield f"head-tag={role.head.tag}"
    yield f"tag-1={first.at(-1).pos}"
    yield f"tag+1={last.at(1).pos}"
    if role.dep == "amod":
        yield "article=" + next((word.lower for word in role.head.dependents("det", "poss")), "")
    if "-" in (first.at(-1).lower, last.at(1).lower):
        yield "hyphenated"
    if any(is_modal(word) for word in first.before(3)):
        yield "follows-modal"


def _setting(candidate: Candidate, vocabulary: Vocabulary) -> Iterator[str]:
    first, last = candidate.match.first, candidate.match.last
    sentence = first.sentence
    later = sentence.words[last.index + 1 :]
    flags = {
        "measure-next": has_measure(last.after(5)),
        "measure-before": has_measure(first.before(4)),
        "measure-later": has_measure(later),
        "unit-in-sentence": any(len(amount_at(word, vocabulary)) > 1 for word in (*first.before(25), *later[:25])),
        "than": any(word.lower == "than" for word in later[:4]),
        "spelled-out": any(word.lower in _SPELLS_OUT for word in later[:5]),
        "cites": any(word.lower in _CITES for word in sentence.words),
        "means": any(word.lower in _MEANS for word in later[:8]),
        "name-later": any(word.pos == "PROPN" for word in later[:10]),
        "in-condition": first.in_condition,
        "in-rationale": first.in_rationale,
        "after-purpose": any(word.dep == "advcl" and word.tag in ("VB", "VBG") for word in (first, *first.ancestors())),
        "no-modal": not any(is_modal(word) for word in sentence.words),
        "ends-sentence": len(later) < 3,
    }
    yield from (name for name, holds in flags.items() if holds)
    yield f"length={round(math.log2(len(sentence.words)))}"
    yield from (f"beside={name}" for name in candidate.beside)


def _neighbours(core: Word, first: Word, last: Word) -> Iterator[str]:
    def plain(word: Word) -> str:
        return "0" if word.is_number else word.lemma

    yield f"-1={plain(first.at(-1))}"
    yield f"+1={plain(last.at(1))}"
    yield f"-2={plain(first.at(-2))}"
    yield f"+2={plain(last.at(2))}"
    yield f"head={plain(core.head)}"
    yield f"head2={plain(core.head.head)}"
    yield from (f"child={plain(word)}" for word in core.dependents("dobj", "advmod", "prep", "amod", "compound"))
    yield from {
        f"near={plain(word)}": None
        for word in (*first.before(5), *last.after(5))
        if word.pos in ("NOUN", "VERB", "ADJ")
    }
