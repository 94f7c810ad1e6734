"""Step 5: whether a novice, an intermediate and an expert reader would find the same meaning."""

from collections.abc import Sequence
from itertools import combinations, product

from reviewer.detectors.pragmatic.knowledge.bases import Neighbour, best_in_base
from reviewer.detectors.pragmatic.knowledge.library import Expertise
from reviewer.detectors.pragmatic.results import Comparison, Evidence
from reviewer.detectors.pragmatic.wording import content_stems

READING_CHUNKS = 3


def compare(term: str, added: Sequence[Sequence[Neighbour]]) -> Comparison:
    """`added` holds the top chunks of what each level adds.

    Each base contains those below it, so as the paper counts, a novice's chunk that stays among the expert's top
    three agrees with itself, whatever else the expert knows. Here a reader inherits a lower level's chunks only when
    their own level adds nothing on the term. A chunk that is not about the term is no reading at all.
    """
    wanted = set(content_stems(term))
    candidates: list[list[Neighbour]] = []
    for found in added:
        own = [each for each in found if _is_about(wanted, each)]
        candidates.append(own or (candidates[-1] if candidates else []))
    literal, _ = _best_group([best_in_base(added, level, READING_CHUNKS) for level in Expertise])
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
