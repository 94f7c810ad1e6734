"""Prepares users' text for a file: characters that XML cannot hold, and the stretches that findings cover."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby, pairwise

from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import Finding, Part
from reviewer.model.report import ReportRow
from reviewer.model.spans import compare

_LINE_BREAK = re.compile(r"\r\n?|[\v\f]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def clean(text: str) -> str:
    """Line breaks of every kind become LF; any other character that XML forbids becomes U+FFFD."""
    return _NOT_IN_XML.sub("\ufffd", _LINE_BREAK.sub("\n", text))


class Emphasis(Enum):
    BOLD = auto()
    REMOVED = auto()  # by a rewrite
    ADDED = auto()


@dataclass(frozen=True, slots=True)
class Stretch:
    text: str
    tier: int | None = None  # the gravest of the findings that cover it
    emphasis: Emphasis | None = None


Value = str | list[Stretch]


def plain(value: Value) -> str:
    return value if isinstance(value, str) else "".join(piece.text for piece in value)


def stretches(text: str, findings: Iterable[Finding]) -> list[Stretch]:
    """Cut the text where its marking changes. Findings may overlap or nest."""
    changes: dict[int, list[tuple[int, int]]] = {0: [], len(text): []}
    for finding in findings:
        start, end = max(finding.start, 0), min(finding.end, len(text))
        if start < end:
            changes.setdefault(start, []).append((finding.tier, 1))
            changes.setdefault(end, []).append((finding.tier, -1))
    covering: dict[int, int] = {}
    edges: list[tuple[int, int | None]] = []
    for position in sorted(changes)[:-1]:
        for tier, step in changes[position]:
            covering[tier] = covering.get(tier, 0) + step
        gravest = min((tier for tier, count in covering.items() if count), default=None)
        if not edges or edges[-1][1] != gravest:
            edges.append((position, gravest))
    return [Stretch(text[start:end], tier) for (start, tier), (end, _) in pairwise([*edges, (len(text), None)])]


def marked(entry: ReportRow, part: Part = Part.TEXT) -> list[Stretch]:
    """A row's text or rationale, with the findings that stand."""
    standing = (judged.finding for judged in entry.findings if judged.stands and judged.finding.part is part)
    return stretches(entry.row.part(part), standing)


def rewritten(entry: ReportRow) -> tuple[list[Stretch], list[Stretch]]:
    """An edited row's two texts: the old with what went, and the new with what came and with its findings."""
    old, changes = entry.row.imported.text, compare(entry.row.imported.text, entry.row.text)
    before = [
        Stretch(old[one.old_start : one.old_end], None, None if one.same else Emphasis.REMOVED) for one in changes
    ]
    tiers = [piece.tier for piece in marked(entry) for _ in piece.text]
    after, position = [], 0
    for change in changes:
        for tier, alike in groupby(tiers[change.new_start : change.new_end]):
            start, position = position, position + len(list(alike))
            after.append(Stretch(entry.row.text[start:position], tier, None if change.same or tier else Emphasis.ADDED))
    return before, after


def in_context(entry: ReportRow, judged: JudgedFinding, reach: int = 200) -> list[Stretch]:
    """One finding with up to `reach` characters on each side, so that a long row is not repeated for every finding."""
    finding = judged.finding
    return excerpt(entry.row.part(finding.part), finding.start, finding.end, reach, finding.tier)


def excerpt(
    text: str, start: int, end: int, reach: int, tier: int | None = None, emphasis: Emphasis | None = None
) -> list[Stretch]:
    before, after = text[max(0, start - reach) : start], text[end : end + reach]
    if start > reach:
        before = "… " + before.split(" ", 1)[-1]
    if end + reach < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    return [
        piece for piece in (Stretch(before), Stretch(text[start:end], tier, emphasis), Stretch(after)) if piece.text
    ]
