"""Follows a span of words through an edit of the text around it."""

import functools
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from reviewer.model.finding import Finding

_TOKEN = re.compile(r"\w+\s*|[^\w\s]\s*|\s+")
_MOST_PAIRS = 40_000  # difflib keeps phrases together, which reads better, but past this it can take seconds


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of the old text and what became of it."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int
    same: bool


@functools.lru_cache(maxsize=512)
def compare(old: str, new: str) -> tuple[Piece, ...]:
    """The difference of two texts by words. The pieces cover both texts, in order."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    old_at, new_at = (list(accumulate(map(len, tokens), initial=0)) for tokens in (before, after))
    pieces = []
    # A word takes its spaces along, so that spaces alone never count as common ground.
    for same, a, b, c, d in _blocks([token.rstrip() for token in before], [token.rstrip() for token in after]):
        if not same or before[a:b] == after[c:d]:
            pieces.append(Piece(old_at[a], old_at[b], new_at[c], new_at[d], same))
            continue
        for i, j in zip(range(a, b), range(c, d), strict=True):
            kept = len(before[i] if before[i] == after[j] else before[i].rstrip())
            pieces.append(Piece(old_at[i], old_at[i] + kept, new_at[j], new_at[j] + kept, True))
            pieces.append(Piece(old_at[i] + kept, old_at[i + 1], new_at[j] + kept, new_at[j + 1], False))
    return tuple(piece for piece in pieces if piece.old_start < piece.old_end or piece.new_start < piece.new_end)


def _blocks(before: list[str], after: list[str]) -> list[tuple[bool, int, int, int, int]]:
    shortest = min(len(before), len(after))
    head = next((i for i in range(shortest) if before[i] != after[i]), shortest)
    tail = next((i for i in range(shortest - head) if before[-1 - i] != after[-1 - i]), shortest - head)
    old_end, new_end = len(before) - tail, len(after) - tail
    old, new = before[head:old_end], after[head:new_end]
    common = (
        SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        if len(old) * len(new) <= _MOST_PAIRS
        else Levenshtein.opcodes(old, new).as_matching_blocks()
    )
    blocks, i, j = [(True, 0, head, 0, head)], head, head
    for run in common:  # the last one is empty, and lies at the end
        a, b = head + run.a, head + run.b
        blocks += [(False, i, a, j, b), (True, a, a + run.size, b, b + run.size)]
        i, j = a + run.size, b + run.size
    return [*blocks, (True, old_end, len(before), new_end, len(after))]


def follow(old: str, new: str, start: int, end: int) -> tuple[int, int]:
    """Where `old[start:end]` stands in `new`: the same words, what replaced them, or an empty span."""
    if old == new:
        return start, end
    pieces = compare(old, new)
    low = bisect_right(pieces, start, key=lambda piece: piece.old_end)
    high = bisect_left(pieces, end, key=lambda piece: piece.old_start)
    if low >= high:
        return 0, 0
    first, last = pieces[low], pieces[high - 1]
    new_start = first.new_start + (start - first.old_start if first.same else 0)
    new_end = last.new_end - (last.old_end - end if last.same else 0)
    return new_start, new_start + len(new[new_start:new_end].rstrip())


def carried(finding: Finding, old: str, new: str) -> Finding | None:
    """The finding at its new place, while its words are unchanged. Its fixes wait for the recheck."""
    if old == new:
        return finding
    start, end = follow(old, new, finding.start, finding.end)
    return replace(finding, start=start, end=end, fixes=()) if new[start:end] == finding.text else None
