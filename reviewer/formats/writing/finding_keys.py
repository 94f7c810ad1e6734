"""Names a finding in an exported file, so that a copy which comes back can be traced to it.

A key holds no offset, tier or message, and does not depend on which other findings are exported. It is a digest of what
a decision is keyed by. Where the phrase stands more than once in the text, a digest of the neighbouring words and
"2of3" follow.
"""

import bisect
import functools
import hashlib
import json
from collections.abc import Sequence

from reviewer.model.decision import JudgedFinding
from reviewer.model.feedback import FindingPlace, basis_digest
from reviewer.model.finding import Finding, normal_phrase
from reviewer.model.row import Row

COMMENT_KEY_PREFIX = "Ref. RR-"  # with the key, the last line of a Word comment
_NEIGHBOUR_WORDS = 3
_NEIGHBOUR_CHARACTERS = 120


def digest(*parts: str | int | None, length: int = 16) -> str:
    return hashlib.sha256(json.dumps(parts).encode("ascii")).hexdigest()[:length]


def finding_key(row: Row, finding: Finding) -> str:
    number, total = occurrence(row, finding)
    identity = identity_of(row, finding)
    return f"{identity}-{_neighbours(row, finding)}-{number}of{total}" if total > 1 else identity


def finding_place(row: Row, judged: JudgedFinding) -> FindingPlace:
    """All that a decision on the finding needs, so that one can come back after the finding or its words have gone."""
    finding, number = judged.finding, judged.decision.number if judged.decision else None
    text, basis = digest(row.part(finding.part)), basis_digest(finding.basis)
    return FindingPlace(
        finding.rule, finding.part, finding.start, finding.end, text, finding.partner, basis, "", number
    )


def find_again(key: str, row: Row, findings: Sequence[JudgedFinding]) -> JudgedFinding | None:
    """The finding that an exported key stands for today, or None when it is gone or in doubt."""
    key = key.strip().lower()
    identity, _, repeat = key.partition("-")
    alike = [judged for judged in findings if identity_of(row, judged.finding) == identity]
    if exact := next((judged for judged in alike if finding_key(row, judged.finding) == key), None):
        return exact
    if repeat:
        alike = [judged for judged in alike if _neighbours(row, judged.finding) == repeat.partition("-")[0]]
    return alike[0] if len(alike) == 1 else None


def occurrence(row: Row, finding: Finding) -> tuple[int, int]:
    """Which of the text's occurrences of the flagged phrase this is, from 1, and how many there are."""
    text = row.part(finding.part)
    places = _places(text, finding.phrase)
    if len(places) < 2:
        return 1, 1
    return bisect.bisect_left(places, len(normal_phrase(text[: finding.start]))) + 1, len(places)


@functools.lru_cache(maxsize=64)
def _places(text: str, phrase: str) -> tuple[int, ...]:
    """Where the phrase stands in the text's normal form, other than inside a longer word."""
    text = f" {normal_phrase(text)} "
    places, at = [], 0
    while phrase and (at := text.find(phrase, at + 1)) > 0:
        end = at + len(phrase)
        if not text[at - 1 : at + 1].isalpha() and not text[end - 1 : end + 1].isalpha():
            places.append(at - 1)
    return tuple(places)


def identity_of(row: Row, finding: Finding) -> str:
    """The first part of the finding's key."""
    return digest(row.key, finding.family, finding.phrase, finding.part.value, finding.partner)


def _neighbours(row: Row, finding: Finding) -> str:
    text = row.part(finding.part)
    before = normal_phrase(text[max(0, finding.start - _NEIGHBOUR_CHARACTERS) : finding.start]).split()
    after = normal_phrase(text[finding.end : finding.end + _NEIGHBOUR_CHARACTERS]).split()
    return digest(*before[-_NEIGHBOUR_WORDS:], None, *after[:_NEIGHBOUR_WORDS], length=8)
