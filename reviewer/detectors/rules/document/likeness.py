"""Says what two like requirements are to each other: duplicates, in conflict, or merely siblings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum

from reviewer.detectors.rules.document.gist import AGAIN, stem
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.model.checks import DocumentRow, GistTokens, TokenKind

SUBSTANCE = frozenset({TokenKind.THING, TokenKind.QUALITY, TokenKind.LABEL, TokenKind.ACTION, TokenKind.OTHER})
_NAMES = frozenset({TokenKind.THING, TokenKind.LABEL})
_MOST_EXTRA = 2  # words that one of two conflicting rows may add
_SETS_A_VALUE = re.compile(
    r"(?:^\s*be|\b(?:default to|set to|left as|(?:written|coded|encoded|stored|painted|given) (?:in|as)))\s+\W?$", re.I
)
_NEGATIVE_PREFIX = re.compile(r"^(?:un|non|dis|de|in|im|ir|il)(?=...)")
_FLOORS = frozenset(map(stem, ("least", "minimum", "min", "more", "above", "over", "greater")))
_CEILINGS = frozenset(map(stem, ("most", "maximum", "max", "less", "below", "under", "fewer", "within")))
# What is done on request can also be undone on request.
_ON_REQUEST = re.compile(
    r"\b(?:able|ability|capab|allow|permit|let\b|option|possible|command|request|want|can\b|may\b|receipt)", re.I
)
_CHOOSES = re.compile(r"\b(?:use|require|default|only|order)\b")


class Relation(Enum):
    SAME = "the same words, but for small ones and their order"
    CONFLICT = "the same statement with a clashing detail"
    NARROWER = "one only adds to the other"
    LOOSE = "alike, in a way that may or may not matter"
    SIBLINGS = "the same said of another thing, or for another case"


class Clash(StrEnum):
    NEGATION = "One is negated and the other is not"
    AMOUNT = "The amounts differ"
    MODAL = "One obliges more than the other"
    LIMIT = "One is narrower than the other"
    OPPOSITES = "They use opposite words"
    VALUE = "They give different values"


_CLASH_OF_KIND = {
    TokenKind.NEGATION: Clash.NEGATION,
    TokenKind.AMOUNT: Clash.AMOUNT,
    TokenKind.MODAL: Clash.MODAL,
    TokenKind.LIMIT: Clash.LIMIT,
}


class Gist:
    __slots__ = ("in_condition", "kinds", "modal", "row", "source", "tokens", "words")

    def __init__(self, row: DocumentRow, source: GistTokens) -> None:
        self.row = row
        self.source = source
        self.tokens = source.tokens
        self.kinds = source.kinds
        self.in_condition = source.in_condition
        self.modal = next(self.in_main_clause(TokenKind.MODAL), -1)  # the subject stands before it
        self.words = dict.fromkeys(self.tokens).keys()  # as a set, in half the memory

    def in_main_clause(self, kind: TokenKind) -> Iterator[int]:
        return (place for place, each in enumerate(self.kinds) if each is kind and place not in self.in_condition)

    def lacking_in(self, other: "Gist") -> list[int]:
        return [place for place, token in enumerate(self.tokens) if token not in other.words]

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.source.starts[first], self.source.ends[last]


@dataclass(frozen=True, slots=True)
class Likeness:
    relation: Relation
    # The places of the tokens that clash, or else of all that differ.
    here: list[int]
    there: list[int]
    clash: Clash | None = None

    def turned(self) -> "Likeness":
        return Likeness(self.relation, self.there, self.here, self.clash)


class Stems:
    """The word lists that a comparison needs, as the stems that gists hold."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.people = frozenset(map(stem, vocabulary["person-noun"].entries))
        self.opposites: dict[str, set[str]] = {}
        for entry in vocabulary["opposite"].entries:
            one, _, other = ({stem(word) for word in side.split()} for side in entry.partition("/"))
            for side, rivals in ((one, other), (other, one)):
                for word in side:
                    self.opposites.setdefault(word, set()).update(rivals)

    def are_opposed(self, one: str, other: str) -> bool:
        one, other = one.rstrip(AGAIN), other.rstrip(AGAIN)
        if other in self.opposites.get(one, ()):
            return True
        shorter, longer = (one, other) if len(one) < len(other) else (other, one)
        return longer.endswith(shorter) and _NEGATIVE_PREFIX.sub("", longer) == shorter != longer


def is_about_another_thing(one: Gist, other: Gist) -> bool:
    """A quick test that settles most pairs of a series: each subject has a name that the other row lacks."""
    return all(
        any(
            a.tokens[place] not in b.words and a.kinds[place] in _NAMES and place not in a.in_condition
            for place in range(a.modal)
        )
        for a, b in ((one, other), (other, one))
    )


def likeness(one: Gist, other: Gist, stems: Stems) -> Likeness:
    here, there = one.lacking_in(other), other.lacking_in(one)
    if not here and not there:
        return Likeness(Relation.SIBLINGS if _swaps_roles(one, other) else Relation.SAME, here, there)
    opposed = [(a, b) for a in here[:8] for b in there[:8] if stems.are_opposed(one.tokens[a], other.tokens[b])]
    rest_here = [a for a in here if one.kinds[a] in SUBSTANCE and all(a != pair[0] for pair in opposed)]
    rest_there = [b for b in there if other.kinds[b] in SUBSTANCE and all(b != pair[1] for pair in opposed)]
    if rest_here and rest_there:
        return _replaced(one, rest_here, other, rest_there) or Likeness(Relation.LOOSE, here, there)
    extra = len(rest_here) + len(rest_there)
    if _are_separate_cases(one, here, other, there) or _swaps_roles(one, other):
        return Likeness(Relation.LOOSE, here, there)
    if opposed:
        a, b = opposed[0]
        is_double = ("not" in one.words) != ("not" in other.words)  # "not allow" and "prevent"
        if is_double and not extra:
            return Likeness(Relation.SAME, here, there)
        is_a_choice = one.modal > 0 and one.tokens[one.modal - 1] in stems.people  # users add, and users remove
        if is_double or is_a_choice or extra > _MOST_EXTRA or _go_together(one, a, other, b):
            return Likeness(Relation.LOOSE, here, there)
        return Likeness(Relation.CONFLICT, [a], [b], Clash.OPPOSITES)
    for kind, clash in _CLASH_OF_KIND.items():
        ours, theirs = [a for a in here if one.kinds[a] == kind], [b for b in there if other.kinds[b] == kind]
        if not (ours and theirs if kind in (TokenKind.AMOUNT, TokenKind.MODAL) else ours or theirs):
            continue
        if kind is TokenKind.LIMIT and "only" not in one.words ^ other.words and not (ours and theirs):
            break
        in_condition = ours[0] in one.in_condition if ours else theirs[0] in other.in_condition
        added = (
            len(rest_here if ours else rest_there) if kind is TokenKind.LIMIT else extra
        )  # "only" may drop any amount
        if added > (0 if in_condition else _MOST_EXTRA):
            return Likeness(Relation.LOOSE, here, there)
        return Likeness(Relation.CONFLICT, ours, theirs, clash)
    return Likeness(Relation.NARROWER, here, there)


def _replaced(one: Gist, here: list[int], other: Gist, there: list[int]) -> Likeness | None:
    """Each has words of substance that the other lacks."""
    ours, theirs = {one.kinds[a] for a in here}, {other.kinds[b] for b in there}
    if here[0] < one.modal and there[0] < other.modal:  # another subject, or another case
        return Likeness(Relation.SIBLINGS, here, there)
    if _is_value(one, here) and _is_value(other, there):
        return Likeness(Relation.CONFLICT, here, there, Clash.VALUE)
    negations = {len(list(gist.in_main_clause(TokenKind.NEGATION))) for gist in (one, other)}
    if (ours | theirs) <= _NAMES and len(negations) == 1:
        return Likeness(Relation.SIBLINGS, here, there)
    return None


def _is_value(gist: Gist, places: list[int]) -> bool:
    """Whether the tokens give the one value that a thing can have, as in "shall be red" or "shall default to Welsh"."""
    if places[-1] - places[0] > 2 or not 0 <= gist.modal < places[0] or places[0] in gist.in_condition:
        return False
    if any(gist.kinds[place] == TokenKind.ACTION for place in places) or places[-1] < len(gist.tokens) - 2:
        return False
    said = gist.row.text[gist.span(gist.modal, gist.modal)[1] : gist.span(places[0], places[0])[0]]
    return bool(_SETS_A_VALUE.search(said))


def _are_separate_cases(one: Gist, here: list[int], other: Gist, there: list[int]) -> bool:
    """Another condition with another response."""
    ours, theirs = {a in one.in_condition for a in here}, {b in other.in_condition for b in there}
    return bool(one.in_condition and other.in_condition) and len(ours | theirs) == 2


def _go_together(one: Gist, a: int, other: Gist, b: int) -> bool:
    """Opposites that both hold: two cases, two things on offer, or the two ends of a range."""
    ours, theirs = one.tokens[a].rstrip(AGAIN), other.tokens[b].rstrip(AGAIN)
    if a in one.in_condition:
        return True
    if {ours, theirs} & _FLOORS and {ours, theirs} & _CEILINGS:
        floor, ceiling = (_amount(one, a), _amount(other, b))[:: 1 if ours in _FLOORS else -1]
        return floor is not None and ceiling is not None and floor < ceiling
    naming = [kind in (TokenKind.QUALITY, TokenKind.THING) for kind in one.kinds[a : a + 2]]
    names_a_thing = naming == [True, True] and a + 1 not in one.in_condition
    if a < one.modal or (names_a_thing and not _CHOOSES.search(one.row.text)):  # the upper and the lower beam
        return True
    offer = _ON_REQUEST.search(one.row.text, 0, one.span(a, a)[0])
    return bool(offer) and one.kinds[a] == TokenKind.ACTION


def _amount(gist: Gist, place: int) -> float | None:
    return next((amount.size for amount in gist.source.amounts if amount.place >= place), None)


def _swaps_roles(one: Gist, other: Gist) -> bool:
    """Whether two names trade places, as in "from the dock to the ship". A clause that moves is no such trade."""
    ours = [token for token in one.tokens if token in other.words]
    theirs = [token for token in other.tokens if token in one.words]
    if ours == theirs:
        return False
    moved = [place for place, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b]
    ours, theirs = ours[moved[0] : moved[-1] + 1], theirs[moved[0] : moved[-1] + 1]
    cut = ours.index(theirs[0])
    if ours[cut:] + ours[:cut] != theirs:
        return True
    # Side by side, they are a list in another order unless a word such as "to" stands between them.
    last, first = one.tokens.index(ours[cut - 1]), one.tokens.index(ours[cut])
    between = one.row.text[one.span(last, last)[1] : one.span(first, first)[0]].lower().split()
    return not {"to", "into", "onto"}.isdisjoint(between)
