"""Decides which words of a rewrite are struck and which are inserted."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from reviewer.model.spans import Piece, compare

Span = tuple[int, int]


def differences(old: str, new: str, fields: Sequence[Span]) -> list[Piece]:
    """Pieces that cover both texts. Each of the sorted `fields` of `old` is kept whole or struck whole."""
    if old == new:
        return [Piece(0, len(old), 0, len(old), True)]
    pieces = _as_retyped(old, compare(old, new))
    starts = [piece.old_start for piece in pieces]
    broken = [(start, end) for start, end in fields if pieces[bisect_right(starts, start) - 1].old_end < end]
    if not broken:
        return pieces
    kept = list(_outside(pieces, broken))
    return list(_with_changes_between(sorted([*kept, *_found_again(old, new, kept, broken)], key=_start), old, new))


def cut(start: int, end: int, cuts: Sequence[int]) -> Iterator[Span]:
    """`start` to `end`, in pieces that end at the sorted `cuts`."""
    if start < end:
        yield from pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])


def _start(piece: Piece) -> int:
    return piece.old_start


def _as_retyped(old: str, compared: Sequence[Piece]) -> list[Piece]:
    """Changes that touch, or that only a space parts, are one change: that is how a person would retype them."""
    pieces: list[Piece] = []
    for piece in compared:
        if not piece.same:
            if len(pieces) > 1 and not pieces[-2].same and old[pieces[-1].old_start : pieces[-1].old_end] == " ":
                pieces.pop()
            if pieces and not pieces[-1].same:
                piece = replace(pieces.pop(), old_end=piece.old_end, new_end=piece.new_end)
        pieces.append(piece)
    return pieces


def _outside(pieces: Sequence[Piece], spans: Sequence[Span]) -> Iterator[Piece]:
    """What is left of the unchanged pieces without the spans."""
    edges = [edge for span in spans for edge in span]
    for piece in (piece for piece in pieces if piece.same):
        shift = piece.new_start - piece.old_start
        for start, end in cut(piece.old_start, piece.old_end, edges):
            if start < end and bisect_right(edges, start) % 2 == 0:
                yield Piece(start, end, start + shift, end + shift, True)


def _found_again(old: str, new: str, kept: Sequence[Piece], spans: Sequence[Span]) -> Iterator[Piece]:
    """In "Table 2 and Table 3", the comparison takes the wrong "Table" for that of a reference to Table 3."""
    reached = 0
    for start, end in spans:
        at = bisect_left(kept, start, key=_start)
        low = max(reached, kept[at - 1].new_end if at else 0)
        high = kept[at].new_start if at < len(kept) else len(new)
        if found := re.compile(rf"(?<![\w.]){re.escape(old[start:end])}(?!\.?\w)").search(new, low, high):
            reached = found.end()
            yield Piece(start, end, found.start(), reached, True)


def _with_changes_between(kept: Sequence[Piece], old: str, new: str) -> Iterator[Piece]:
    old_at = new_at = 0
    for piece in (*kept, Piece(len(old), len(old), len(new), len(new), True)):
        if (old_at, new_at) != (piece.old_start, piece.new_start):
            yield Piece(old_at, piece.old_start, new_at, piece.new_start, False)
        if piece.old_start < piece.old_end:
            yield piece
        old_at, new_at = piece.old_end, piece.new_end
