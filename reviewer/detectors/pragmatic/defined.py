"""What the documents and the glossary define as they stand, so that an outcome can tell when it is out of date."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from reviewer.detectors.detector import Changes, Context
from reviewer.detectors.learning.folds import digest
from reviewer.detectors.pragmatic.contents import notes_of, prose_of
from reviewer.detectors.pragmatic.definitions import defined_terms
from reviewer.detectors.pragmatic.results import Evidence
from reviewer.detectors.pragmatic.wording import Stems, term_stems
from reviewer.language.segments import segments

_Found = list[tuple[Stems, Evidence]]
_GLOSSARY, _PROSE = "the glossary", "the prose"  # no row has such a key


@dataclass(frozen=True, slots=True)
class Defined:
    """At one moment."""

    by_term: Mapping[Stems, Mapping[str, Evidence]] = field(default_factory=dict)

    def of(self, term: str) -> Mapping[str, Evidence]:
        """The sentences that define it, by their digests."""
        return self.by_term.get(term_stems(term), {})


class Definitions:
    """Reads everything once, and from then on only what changes."""

    def __init__(self, context: Context) -> None:
        self.now = Defined()
        self._context = context
        self._found: dict[str, _Found] = {}  # by where it stands
        self.follow(Changes(reworded=set(context.state.order), profile=True, documents=True))

    def follow(self, changes: Changes) -> bool:
        """Return whether a definition came, went or changed."""
        state = self._context.state
        # A lead-in's sentence ends in its items.
        lead_ins = {state.rows[key].imported.lead_in for key in changes.reworded if key in state.rows}
        fresh = {key: self._in_row(key) for key in changes.reworded | lead_ins if key}
        if changes.profile:
            fresh[_GLOSSARY] = [
                (term_stems(term), Evidence(f"{term}: {meaning}" if meaning else term, _GLOSSARY))
                for term, meaning in state.profile.glossary.items()
            ]
        if changes.documents:
            prose = (prose_of(self._context.passages(each), each.name) for each in state.documents_in_order())
            fresh[_PROSE] = [found for passages in prose for found in _defined_in(passages)]
        changed = {place: found for place, found in fresh.items() if found != self._found.get(place, [])}
        if changed:
            self._found |= changed
            by_term: dict[Stems, dict[str, Evidence]] = {}
            for term, said in (each for place in sorted(self._found) for each in self._found[place]):
                by_term.setdefault(term, {})[digest(said.text)] = said
            self.now = Defined(by_term)
        return bool(changed)

    def _in_row(self, key: str) -> _Found:
        state = self._context.state
        if key not in state.index:
            return []
        row, items = state.rows[key], "; ".join(state.rows[item].text for item in state.items_of(key))
        return list(_defined_in(Evidence(text, row.id) for text in (f"{row.text} {items}", *notes_of(row))))


def _defined_in(passages: Iterable[Evidence]) -> Iterator[tuple[Stems, Evidence]]:
    for passage in passages:
        for segment in segments(passage.text):
            # A sentence that opens a list takes it along.
            sentence = passage.text[segment.start : None if segment.has_items else segment.end].strip()
            for term in defined_terms(sentence, loosely=True):
                yield term_stems(term), replace(passage, text=sentence)
