"""What ids and aliases say about which rows belong together, and whether to believe them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from reviewer.review.revisions.alignment import Alignment, Pair, Side
from reviewer.review.revisions.similarity import plain

_LEAST_SHIFTED = 2
_SHIFTED_SHARE = 0.02


class Identifiers:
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

    def part(self, old: int, new: int) -> bool:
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
