"""Names a finding in an exported file, so that a copy which comes back can be traced to it.

A key holds no offset, tier or message. It is a digest of what a decision is keyed by. Where a requirement has the
same phrase flagged more than once, a digest of the neighbouring words and "2of3" follow.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence

from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import Finding, normal_phrase
from reviewer.model.row import Row

_NEIGHBOUR_WORDS = 3
_NEIGHBOUR_CHARACTERS = 120


def digest(*parts: str | int | None, length: int = 16) -> str:
    return hashlib.sha256(json.dumps(parts).encode("ascii")).hexdigest()[:length]


def finding_keys(row: Row, findings: Sequence[JudgedFinding]) -> list[str]:
    """One key for each of a row's findings, which are in the order of the text."""
    identities = [_identity(row, judged.finding) for judged in findings]
    totals, seen = Counter(identities), Counter[str]()
    keys = []
    for identity, judged in zip(identities, findings, strict=True):
        seen[identity] += 1
        repeat = f"-{_neighbours(row, judged.finding)}-{seen[identity]}of{totals[identity]}"
        keys.append(identity + repeat if totals[identity] > 1 else identity)
    return keys


def find_again(key: str, row: Row, findings: Sequence[JudgedFinding]) -> JudgedFinding | None:
    """The finding that an exported key stands for today, or None when it is gone or in doubt."""
    key = key.strip().lower()
    for today, judged in zip(finding_keys(row, findings), findings, strict=True):
        if today == key:
            return judged
    identity, _, repeat = key.partition("-")
    neighbours = repeat.partition("-")[0]
    alike = [
        judged
        for judged in findings
        if _identity(row, judged.finding) == identity and _neighbours(row, judged.finding) == neighbours
    ]
    return alike[0] if len(alike) == 1 else None


def _identity(row: Row, finding: Finding) -> str:
    return digest(row.key, finding.family, finding.phrase, finding.part.value, finding.partner)


def _neighbours(row: Row, finding: Finding) -> str:
    text = row.part(finding.part)
    before = normal_phrase(text[max(0, finding.start - _NEIGHBOUR_CHARACTERS) : finding.start]).split()
    after = normal_phrase(text[finding.end : finding.end + _NEIGHBOUR_CHARACTERS]).split()
    return digest(*before[-_NEIGHBOUR_WORDS:], None, *after[:_NEIGHBOUR_WORDS], length=8)
