"""Two revisions side by side: the pairs found so far, and what places and ids say about the other rows.

Rows are named by their index in their revision.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence

from reviewer.model.specification import Requirement
from reviewer.review.revisions.similarity import plain

Pair = tuple[int, int]  # an old row and a new one
Feature = Callable[["Side", int], Hashable]

_NUMBERING = re.compile(r"^(?:[a-z]\.)?[\d.]+\s+")
_REACH = 3  # how many unpaired rows away a paired neighbour still says something
# Ids count as renumbered when this many, and this share, passed to another requirement.
_LEAST_SHIFTED = 2
_SHIFTED_SHARE = 0.02


def heading(section: str) -> str:
    """A section's title without its number, which changes whenever a section is inserted."""
    return _NUMBERING.sub("", plain(section))


class Side:
    def __init__(self, requirements: Sequence[Requirement]) -> None:
        numbers = {found.key: number for number, found in enumerate(requirements)}
        headings = {section: heading(section) for section in {found.section for found in requirements}}
        self.rows = requirements
        self.texts = [plain(found.text) for found in requirements]
        self.stable_ids = [plain(found.id) if found.id_is_stable else "" for found in requirements]
        self.headings = [headings[found.section] for found in requirements]
        self.lead_ins = [numbers.get(found.lead_in or "") for found in requirements]
        self.items: dict[int, dict[str, int]] = defaultdict(dict)  # by lead-in, then by text
        for number, lead_in in enumerate(self.lead_ins):
            if lead_in is not None:
                self.items[lead_in][self.texts[number]] = number
        self.partners: dict[int, int] = {}

    def unpaired(self) -> list[int]:
        return [number for number in range(len(self.rows)) if number not in self.partners]

    def waits_for_lead_in(self, number: int) -> bool:
        return self.lead_ins[number] is not None and self.lead_ins[number] not in self.partners

    def lead_in_chain(self, number: int) -> tuple[str, ...]:
        chain = []
        while (lead_in := self.lead_ins[number]) is not None and lead_in < number:
            chain.append(self.texts[number := lead_in])
        return tuple(chain)


class Alignment:
    def __init__(self, old: Sequence[Requirement], new: Sequence[Requirement]) -> None:
        self.old, self.new = Side(old), Side(new)
        shared = set(self.old.texts).intersection(self.new.texts) - {""}
        self._equal = [[n for n, text in enumerate(side.texts) if text in shared] for side in (self.old, self.new)]

    def join(self, pairs: Iterable[Pair]) -> None:
        for old, new in pairs:
            if self.is_free(old, new):
                self.old.partners[old], self.new.partners[new] = new, old

    def is_free(self, old: int, new: int) -> bool:
        return old not in self.old.partners and new not in self.new.partners

    def groups(self, feature: Feature) -> list[tuple[list[int], list[int]]]:
        """The unpaired old and new rows that have the same text and agree on `feature`."""
        grouped: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for which, side in enumerate((self.old, self.new)):
            self._equal[which] = [number for number in self._equal[which] if number not in side.partners]
            for number in self._equal[which]:
                grouped[side.texts[number], feature(side, number)][which].append(number)
        return [(old, new) for old, new in grouped.values() if old and new]

    def join_unique(self, feature: Feature) -> None:
        self.join((old[0], new[0]) for old, new in self.groups(feature) if len(old) == len(new) == 1)

    def lead_in(self, side: Side, number: int) -> Hashable:
        """Equal for rows whose lead-ins are a pair, and for rows that have none."""
        lead_in = side.lead_ins[number]
        return lead_in if lead_in is None or side is self.old else side.partners.get(lead_in, "unpaired")


class Places:
    """Where the unpaired rows stand: the nearest paired row above and below each, and how far off it is."""

    def __init__(self, old: Side, new: Side) -> None:
        paired = {number: number for number in old.partners}
        self._sides = [(_places(old, step, paired), _places(new, step, new.partners)) for step in (1, -1)]
        self.neighbours: Counter[Pair] = Counter()  # on how many sides the two stand equally close to the same row
        for olds, news in self._sides:
            near = {place: number for number, place in olds.items() if place[1] <= _REACH}
            self.neighbours.update((near[place], number) for number, place in news.items() if place in near)

    def are_apart(self, old: int, new: int) -> bool:
        return all(olds[old][0] != news[new][0] for olds, news in self._sides)


def _places(side: Side, step: int, anchors: Mapping[int, int]) -> dict[int, tuple[int, int]]:
    places = {}
    anchor, distance = -1, 0
    for number in range(len(side.rows))[::step]:
        if number in anchors:
            anchor, distance = anchors[number], 0
        else:
            places[number] = anchor, distance + 1
            distance += bool(side.texts[number])  # a row that the analyst added takes no place in the source
    return places


class Identifiers:
    """What ids and aliases say about which rows belong together, and whether to believe them."""

    def __init__(self, alignment: Alignment, by_text: Collection[Pair]) -> None:
        """`by_text` are the pairs that their text alone makes plain. They show whether names stayed with their rows."""
        old, new = alignment.old, alignment.new
        by_id = _links(old, new, lambda side, number: [side.stable_ids[number]])
        has_aliases = any(found.aliases for side in (old, new) for found in side.rows)
        by_alias = _links(old, new, _names) - by_id if has_aliases else set()
        stable = [(one, other) for one, other in by_text if old.stable_ids[one] and new.stable_ids[other]]
        renamed = sum(old.stable_ids[one] != new.stable_ids[other] for one, other in stable)
        self.renumbered = _have_shifted(by_id, by_text) or renamed > len(stable) / 2
        self.trusted: set[Pair] = set() if self.renumbered else by_id
        self.distrusted = by_id - self.trusted
        if by_alias and not _have_shifted(by_alias, by_text):
            self.trusted = self.trusted | by_alias
        self._old, self._new = old, new
        self._old_ids, self._new_ids = set(old.stable_ids), set(new.stable_ids)

    def differ(self, old: int, new: int) -> bool:
        """Whether the ids say that one requirement went and another came."""
        one, other = self._old.stable_ids[old], self._new.stable_ids[new]
        return bool(one and other) and not self.renumbered and one not in self._new_ids and other not in self._old_ids


def _names(side: Side, number: int) -> set[str]:
    return {side.stable_ids[number], *map(plain, side.rows[number].aliases)}


def _links(old: Side, new: Side, names: Callable[[Side, int], Iterable[str]]) -> set[Pair]:
    """The rows that share a name which no other row has."""
    one, other = _owners(old, names), _owners(new, names)
    return {(number, other[name]) for name, number in one.items() if name in other}


def _owners(side: Side, names: Callable[[Side, int], Iterable[str]]) -> dict[str, int]:
    named = [(name, number) for number, text in enumerate(side.texts) if text for name in names(side, number) if name]
    counts = Counter(name for name, _ in named)
    return {name: number for name, number in named if counts[name] == 1}


def _have_shifted(links: set[Pair], by_text: Collection[Pair]) -> bool:
    """Whether names passed from one requirement to another, as they do when rows are counted afresh."""
    old, new = {one for one, _ in links}, {other for _, other in links}
    shifted = sum(pair not in links and (pair[0] in old or pair[1] in new) for pair in by_text)
    return shifted >= max(_LEAST_SHIFTED, _SHIFTED_SHARE * len(by_text))
