"""Finds two rows that give one named quantity different values, however else they are worded."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from reviewer.detectors.rules.document.gist import stem
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.model.checks import DocumentInput, DocumentRow, GistAmount, GistTokens, TokenKind

_NAMING = (TokenKind.THING, TokenKind.QUALITY, TokenKind.LABEL)
_MOST_ROWS = 6  # more are a table of cases
# What may stand between a quantity and its value, and the side of the value that it allows.
_SIDES = {
    **dict.fromkeys(map(stem, ("least", "minimum", "more", "above", "over", "greater", "exceed")), 1),
    **dict.fromkeys(map(stem, ("most", "maximum", "less", "below", "under", "within")), -1),
    **dict.fromkeys(map(stem, ("shall", "should", "will", "set", "equal", "exactly", "not")), 0),
}


@dataclass(frozen=True, slots=True)
class Value:
    row: DocumentRow
    name: str
    span: tuple[int, int]
    size: float
    setting: frozenset[str]  # the row's other things, which tell whose value it is and when

    @property
    def written(self) -> str:
        return self.row.text[slice(*self.span)]


def clashing_values(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[tuple[Value, Value]]:
    """Each value with the first that contradicts it."""
    quantities = {stem(noun) for name in ("measured-quantity", "performance-noun") for noun in vocabulary[name].entries}
    by_quantity: dict[tuple[object, ...], list[Value]] = defaultdict(list)
    for row in document.rows:
        gist = row.result.facts.gist
        for amount in gist.amounts if gist and not gist.in_condition and row.lead_in is None else ():
            if gist and amount.has_unit and (named := _named(row, gist, amount, quantities)):
                by_quantity[row.document, *named[0]].append(named[1])
    for values in by_quantity.values():
        for value in values if len(values) <= _MOST_ROWS else ():
            if rival := next((other for other in values if _clash(value, other)), None):
                yield value, rival


def _named(
    row: DocumentRow, gist: GistTokens, amount: GistAmount, quantities: set[str]
) -> tuple[tuple[object, ...], Value] | None:
    """The value, with what must be equal for it to be compared: its name, its dimension and the side that it bounds."""
    end = amount.place
    while end and gist.tokens[end - 1] in _SIDES:
        end -= 1
    start = end
    while (
        start and gist.kinds[start - 1] in _NAMING and (start == end or gist.starts[start] - gist.ends[start - 1] < 2)
    ):
        start -= 1
    if end - start < 2 or gist.tokens[end - 1] not in quantities:
        return None
    links = gist.tokens[end : amount.place]
    side = sum(_SIDES[token] for token in links) * (-1 if "not" in links else 1)
    others = (place for place, kind in enumerate(gist.kinds) if kind in _NAMING and not start <= place <= amount.place)
    name = row.text[gist.starts[start] : gist.ends[end - 1]]
    span = gist.starts[amount.place], gist.ends[amount.place]
    value = Value(row, name, span, amount.size, frozenset(gist.tokens[place] for place in others))
    return (gist.tokens[start:end], gist.tokens[amount.place].partition(" ")[2], side), value


def _clash(one: Value, other: Value) -> bool:
    is_one_case = one.setting <= other.setting or other.setting <= one.setting
    return one.row is not other.row and one.size != other.size and is_one_case
