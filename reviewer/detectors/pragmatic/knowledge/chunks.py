"""Cuts a text into overlapping chunks that an embedder reads whole."""

import re
from collections.abc import Callable, Iterator

PAPER_TOKENS = 400
OVERLAP_TOKENS = 20
# A longer run without spaces is cut up, so that no piece alone overflows a chunk.
_PIECE = re.compile(r"\S{1,40}\s*")
_SENTENCE_END = re.compile(r"(?:[.!?][\"”')]?\s|\n)\s*$")


def chunk_spans(text: str, size: int, count_tokens: Callable[[str], int]) -> Iterator[tuple[int, int]]:
    """Where each chunk starts and ends. One ends with a sentence if that leaves it at least half full."""
    pieces = list(_PIECE.finditer(text))
    known = {word: count_tokens(word) for word in {piece[0].rstrip() for piece in pieces}}
    costs = [max(1, known[piece[0].rstrip()]) for piece in pieces]
    first = 0
    while first < len(pieces):
        last, used, sentence_end = first, costs[first], None
        while last + 1 < len(pieces) and used + costs[last + 1] <= size:
            last += 1
            used += costs[last]
            if used >= size / 2 and _SENTENCE_END.search(pieces[last][0]):
                sentence_end = last
        is_final = last == len(pieces) - 1
        last = last if is_final or sentence_end is None else sentence_end
        yield pieces[first].start(), pieces[last].start() + len(pieces[last][0].rstrip())
        if is_final:
            return
        following, shared = last + 1, 0
        while following - 1 > first and shared + costs[following - 1] <= OVERLAP_TOKENS:
            following -= 1
            shared += costs[following]
        first = following
