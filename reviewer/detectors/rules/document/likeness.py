"""Says what two like requirements are to each other: duplicates, in conflict, or merely siblings."""

import re
from dataclasses import dataclass
from enum import Enum

from reviewer.detectors.rules.document.gist import AGAIN, TokenKind, stem
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.model.checks import DocumentRow, GistTokens

_SUBSTANCE = frozenset({TokenKind.THING, TokenKind.QUALITY, TokenKind.LABEL, TokenKind.ACTION, TokenKind.OTHER})
_NAMES = frozenset({TokenKind.THING, TokenKind.LABEL})
AMOUNTS = "The amounts differ"
_CLASHES = (
    (TokenKind.NEGATION, "One is negated and the other is not"),
    (TokenKind.AMOUNT, AMOUNTS),
    (TokenKind.MODAL, "They bind differently"),
    (TokenKind.LIMIT, "One is narrower than the other"),
)
_OPPOSED = "They use opposite words"
RIVAL_VALUES = "They give different values"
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


class Gist:
    __slots__ = ("kinds", "modal", "row", "source", "tokens", "words")

    def __init__(self, row: DocumentRow, source: GistTokens) -> None:
        self.row = row
        self.source = source
        self.tokens = source.tokens
        self.kinds = source.kinds
        self.modal = self.kinds.find(TokenKind.MODAL)  # the subject stands before it
        self.words = dict.fromkeys(self.tokens).keys()  # as a set, in half the memory

    def lacking_in(self, other: "Gist") -> list[int]:
        return [place for place, token in enumerate(self.tokens) if token not in other.words]

    def kind(self, place: int) -> str:
        return self.kinds[place].lower()

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.source.starts[first], self.source.ends[last]


@dataclass(frozen=True, slots=True)
class Likeness:
    relation: Relation
    # The places of the tokens that clash, or else of all that differ.
    here: list[int]
    there: list[int]
    reason: str = ""

    def turned(self) -> "Likeness":
        return Likeness(self.relation, self.there, self.here, self.reason)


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
            kind in "tl" and token not in b.words
            for token, kind in zip(a.tokens[: max(a.modal, 0)], a.kinds, strict=False)
        )
        for a, b in ((one, other), (other, one))
    )


def likeness(one: Gist, other: Gist, stems: Stems) -> Likeness:
    here, there = one.lacking_in(other), other.lacking_in(one)
    if not here and not there:
        return Likeness(Relation.SIBLINGS if _swaps_roles(one, other) else Relation.SAME, here, there)
    opposed = [(a, b) for a in here[:8] for b in there[:8] if stems.are_opposed(one.tokens[a], other.tokens[b])]
    rest_here = [a for a in here if one.kind(a) in _SUBSTANCE and all(a != pair[0] for pair in opposed)]
    rest_there = [b for b in there if other.kind(b) in _SUBSTANCE and all(b != pair[1] for pair in opposed)]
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
        return Likeness(Relation.CONFLICT, [a], [b], _OPPOSED)
    for kind, reason in _CLASHES:
        ours, theirs = [a for a in here if one.kind(a) == kind], [b for b in there if other.kind(b) == kind]
        if not (ours and theirs if kind in (TokenKind.AMOUNT, TokenKind.MODAL) else ours or theirs):
            continue
        if kind is TokenKind.LIMIT and "only" not in one.words ^ other.words and not (ours and theirs):
            break
        in_condition = one.kinds[ours[0]].isupper() if ours else other.kinds[theirs[0]].isupper()
        added = (
            len(rest_here if ours else rest_there) if kind is TokenKind.LIMIT else extra
        )  # "only" may drop any amount
        if added > (0 if in_condition else _MOST_EXTRA):
            return Likeness(Relation.LOOSE, here, there)
        return Likeness(Relation.CONFLICT, ours, theirs, reason)
    return Likeness(Relation.NARROWER, here, there)


def _replaced(one: Gist, here: list[int], other: Gist, there: list[int]) -> Likeness | None:
    """Each has words of substance that the other lacks."""
    ours, theirs = {one.kind(a) for a in here}, {other.kind(b) for b in there}
    if here[0] < one.modal and there[0] < other.modal:  # another subject, or another case
        return Likeness(Relation.SIBLINGS, here, there)
    if _is_value(one, here) and _is_value(other, there):
        return Likeness(Relation.CONFLICT, here, there, RIVAL_VALUES)
    if (ours | theirs) <= _NAMES and one.kinds.count(TokenKind.NEGATION) == other.kinds.count(TokenKind.NEGATION):
        return Likeness(Relation.SIBLINGS, here, there)
    return None


def _is_value(gist: Gist, places: list[int]) -> bool:
    """Whether the tokens give the one value that a thing can have, as in "shall be red" or "shall default to Welsh"."""
    if places[-1] - places[0] > 2 or not 0 <= gist.modal < places[0] or gist.kinds[places[0]].isupper():
        return False
    if any(gist.kind(place) == TokenKind.ACTION for place in places) or places[-1] < len(gist.tokens) - 2:
        return False
    said = gist.row.text[gist.span(gist.modal, gist.modal)[1] : gist.span(places[0], places[0])[0]]
    return bool(_SETS_A_VALUE.search(said))


def _are_separate_cases(one: Gist, here: list[int], other: Gist, there: list[int]) -> bool:
    """Another condition with another response."""
    ours, theirs = {one.kinds[a].isupper() for a in here}, {other.kinds[b].isupper() for b in there}
    has_conditions = not one.kinds.islower() and not other.kinds.islower()
    return has_conditions and len(ours | theirs) == 2


def _go_together(one: Gist, a: int, other: Gist, b: int) -> bool:
    """Opposites that both hold: two cases, two things on offer, or the two ends of a range."""
    ours, theirs = one.tokens[a].rstrip(AGAIN), other.tokens[b].rstrip(AGAIN)
    if one.kinds[a].isupper():
        return True
    if {ours, theirs} & _FLOORS and {ours, theirs} & _CEILINGS:
        floor, ceiling = (_amount(one, a), _amount(other, b))[:: 1 if ours in _FLOORS else -1]
        return floor is not None and ceiling is not None and floor < ceiling
    names_a_thing = one.kind(a) in (TokenKind.QUALITY, TokenKind.THING) and one.kinds[a + 1 : a + 2] in (
        TokenKind.THING,
        TokenKind.QUALITY,
    )
    if a < one.modal or (names_a_thing and not _CHOOSES.search(one.row.text)):  # the upper and the lower beam
        return True
    offer = _ON_REQUEST.search(one.row.text, 0, one.span(a, a)[0])
    return bool(offer) and one.kind(a) == TokenKind.ACTION


def _amount(gist: Gist, place: int) -> float | None:
    found = gist.kinds.lower().find(TokenKind.AMOUNT, place)
    return float(gist.tokens[found].partition("~")[0]) if found >= 0 else None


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
