"""Follows words that a new reading of a document has grouped into other rows, or freed of an id or a title."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from reviewer.model.action import Change
from reviewer.model.finding import Part
from reviewer.model.row import Document, Row
from reviewer.model.specification import Requirement, Specification
from reviewer.review.matching import inherited_decisions
from reviewer.review.review import Review
from reviewer.review.revisions.similarity import plain
from reviewer.review.state import ReviewState

_ENDING = 5  # words


class _Paragraphs:
    """Finds the one text that has a paragraph, whatever stands before its first word in either."""

    def __init__(self, texts: Mapping[int, str]) -> None:
        self._by_ending: dict[tuple[str, ...], list[tuple[str, int]]] = defaultdict(list)
        for number, text in texts.items():
            for line in map(plain, text.split("\n")):
                self._by_ending[tuple(line.split()[-_ENDING:])].append((line, number))

    def holder(self, paragraph: str) -> int | None:
        line = plain(paragraph)
        ending = tuple(line.split()[-_ENDING:])
        alike = self._by_ending.get(ending, ()) if len(ending) == _ENDING else ()
        found = {number for other, number in alike[:50] if other.endswith(line) or line.endswith(other)}
        return found.pop() if len(found) == 1 and len(alike) <= 50 else None


def regrouped_pairs(old: Mapping[int, Requirement], new: Mapping[int, Requirement]) -> Iterator[tuple[int, int]]:
    """A new row is the old one that held its first paragraph, unless it has the id of another."""
    paragraphs = _Paragraphs({number: found.text for number, found in old.items()})
    ids, texts = {found.id for found in old.values() if found.id_is_stable}, {plain(one.text) for one in old.values()}
    for number, found in new.items():
        holder = None if plain(found.text) in texts else paragraphs.holder(found.text.partition("\n")[0])
        if holder is not None and (found.id not in ids or found.id == old[holder].id):
            yield holder, number


def moved_decisions(state: ReviewState, revised: Sequence[Row]) -> Iterator[Change]:
    """Copies of the decisions whose paragraph now stands in another row."""
    decided = [row for row in revised if state.decisions.get(row.key) and (row.removed or row.last_revision.changes)]
    fresh = {
        at: row.text for at, row in enumerate(revised) if decided and not row.removed and row.last_revision.changes
    }
    paragraphs = _Paragraphs(fresh)
    for row in (row for row in decided if not state.rows[row.key].removed):
        for decision in (one for one in state.decisions[row.key].values() if one.part is Part.TEXT):
            start = decision.seen_text.rfind("\n", 0, decision.seen_start) + 1
            paragraph = decision.seen_text[start:].partition("\n")[0]
            holder = paragraphs.holder(paragraph)
            if holder is not None and revised[holder].key != row.key:
                before = state.rows.get(revised[holder].key)
                if before is None or plain(paragraph) not in plain(before.text):
                    yield from inherited_decisions([decision], revised[holder])


def is_read_differently(review: Review, document: Document, specification: Specification) -> bool:
    """Whether a reading of the document's own source gives other rows than it did, as a later release's may."""
    read = {passage.requirement for passage in review.passages(document)}
    rows = (row for row in review.state.rows.values() if row.key in read)
    known = sorted((row.imported.id, row.imported.text) for row in rows)
    return specification.choices != document.choices or known != sorted(
        (r.id, r.text) for r in specification.requirements
    )
