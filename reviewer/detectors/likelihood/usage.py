"""What a document's own usage says of a finding: compounds that it keeps using, names or defines are its terms of art.

A finding carries cues, and the document gives each cue a shift of the log-odds. So an edited row is weighed at once,
with the shifts that are known, and its underlines need not wait for the document to be read again.
"""

import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from reviewer.detectors.likelihood.features import Features
from reviewer.detectors.likelihood.model import LikelihoodModel, chance_of
from reviewer.language.syntax import Statement
from reviewer.model.checks import Convention, DocumentInput, DocumentRow
from reviewer.model.finding import CERTAIN, WORDING_FAMILY, Finding

Shifts = Mapping[str, float]  # by cue

_UNBOUND = "(nothing binds)"
_TO_CERTAINTY = 100.0
_LOWEST_SHIFT = -1.5
_MOST_DOUBLINGS = 4  # uses are counted in doublings, so that an edit seldom changes a shift
_LONGEST_HEADING = 60  # characters
_OTHER_WORD_RULES = frozenset(
    {"underspecified-noun", "incomplete-reference", "vague-time", "comparative", "superlative"}
)
_WORD = re.compile(r"[^\W_]+")
_NAME = re.compile(r"\b[A-Z][a-z]+(?:[ -][A-Z][a-z]+)+")
_DEFINED = re.compile(r"\W{0,3}([\w -]{3,40}?)\W?(?::| [-–] |\t| means | is defined | refers to )")


def with_cues(finding: Finding, statement: Statement) -> Finding:
    """The pair of words that it is or is part of, such as "dark frame"."""
    if finding.rule == "weak-modal":
        return replace(finding, cues=(_UNBOUND,))
    words = _words(finding.text)
    if not (finding.family == WORDING_FAMILY or finding.rule in _OTHER_WORD_RULES) or not 0 < len(words) <= 3:
        return finding
    last = statement.words[bisect_left(statement.words, finding.end, key=attrgetter("start")) - 1]
    following = last.at(2) if last.at(1).lower == "-" else last.at(1)
    term = words + _words(following.text)[:1] if following.is_noun else words
    return replace(finding, cues=(" ".join(term[-2:]),)) if len(term) > 1 else finding


def usage_features(document: DocumentInput) -> dict[str, dict[str, Features]]:
    """By document and cue."""
    return {key: dict(_usage(rows, document.context)) for key, rows in _by_document(document).items()}


def document_shifts(document: DocumentInput, model: LikelihoodModel) -> dict[str, Shifts]:
    shifts = {key: shifts_of(cues, model) for key, cues in usage_features(document).items()}
    for key, rows in _by_document(document).items():
        # "Should" is a convention where others say "shall", but a short document that has nothing else binds nobody.
        if not any(Convention.BINDS in row.result.facts.conventions for row in rows):
            shifts[key][_UNBOUND] = _TO_CERTAINTY
    return dict(shifts)


def shifts_of(cues: Mapping[str, Features], model: LikelihoodModel) -> dict[str, float]:
    return {cue: shift for cue, described in cues.items() if (shift := round(model.log_odds(described), 2)) < 0}


def shifted(finding: Finding, shifts: Shifts | None) -> Finding:
    """Until the shifts are known the lowest is assumed, so that they add underlines and take none away."""
    if not finding.cues or finding.likelihood in (0, CERTAIN):
        return finding
    shift = _LOWEST_SHIFT if shifts is None else max(_LOWEST_SHIFT, sum(shifts.get(cue, 0) for cue in finding.cues))
    if not shift:
        return finding
    return replace(finding, likelihood=chance_of(math.log(finding.likelihood / (1 - finding.likelihood)) + shift))


def _by_document(document: DocumentInput) -> dict[str, list[DocumentRow]]:
    rows = defaultdict(list)
    for row in document.rows:
        rows[row.document].append(row)
    return rows


def _usage(rows: list[DocumentRow], prose: tuple[str, ...]) -> Iterator[tuple[str, Features]]:
    cues = {cue for row in rows for finding in row.result.findings for cue in finding.cues} - {_UNBOUND}
    texts = [*dict.fromkeys(row.text for row in rows)]  # a copied row is no further use
    uses = _uses([*texts, *prose], cues)
    headings = _uses({*(row.section for row in rows), *(text for text in prose if len(text) < _LONGEST_HEADING)}, cues)
    names = _uses(_NAME.findall("\n".join([*texts, *prose])), cues)
    defined = {" ".join(_words(found[1])) for text in (*texts, *prose) if (found := _DEFINED.match(text))}
    for cue in sorted(cues):
        signs = {
            "recurs": min(max(uses[cue], 1).bit_length() - 1, _MOST_DOUBLINGS) / 2,
            "in a heading": cue in headings,
            "in a name": cue in names,
            "defined": cue in defined,
        }
        yield cue, {f"pair {name}": float(value) for name, value in signs.items() if value}


def _uses(texts: Iterable[str], cues: set[str]) -> Counter[str]:
    words = _words(" 0 ".join(texts))
    return Counter(filter(cues.__contains__, map(" ".join, pairwise(words))))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())
