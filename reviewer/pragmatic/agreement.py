"""Step 5: whether a novice, an intermediate and an expert reader would find the same meaning."""

from collections.abc import Sequence
from itertools import combinations, product

from reviewer.knowledge.bases import Neighbour
from reviewer.pragmatic.results import Comparison, Evidence
from reviewer.pragmatic.wording import content_stems


def compare(term: str, levels: Sequence[Sequence[Neighbour]]) -> Comparison:
    """`levels` holds the top chunks of each base.

    Each base contains those below it, so as the paper counts, a novice's chunk that stays among the expert's top
    three agrees with itself, whatever else the expert knows. Here a reader inherits a lower level's chunks only when
    their own level adds nothing on the term. A chunk that is not about the term is no reading at all.
    """
    wanted = set(content_stems(term))
    candidates: list[list[Neighbour]] = []
    for level, found in enumerate(levels):
        on_topic = [each for each in found if _is_about(wanted, each)]
        own = [each for each in on_topic if each.chunk.level == level]
        candidates.append(own or (candidates[-1] if candidates else []))
    literal, _ = _best_group(levels)
    if not all(candidates):
        return Comparison(tuple(as_evidence(found[0]) if found else None for found in candidates), None, literal)
    agreement, group = _best_group(candidates)
    return Comparison(tuple(map(as_evidence, group)), agreement, literal)


def as_evidence(found: Neighbour) -> Evidence:
    return Evidence(found.chunk.text, found.chunk.title, found.chunk.address)


def _is_about(wanted: set[str], found: Neighbour) -> bool:
    """More than half of the term's words, so that "time" alone says nothing of "real time"."""
    return 2 * len(wanted.intersection(content_stems(f"{found.chunk.title} {found.chunk.text}"))) > len(wanted)


def _best_group(levels: Sequence[Sequence[Neighbour]]) -> tuple[float, Sequence[Neighbour]]:
    """Of the 27 groups, the one whose lowest similarity is highest: if it fails a threshold, they all do."""
    scored = (
        (round(min(float(one.vector @ other.vector) for one, other in combinations(group, 2)), 4), group)
        for group in product(*levels)
    )
    return max(scored, key=lambda pair: pair[0])
