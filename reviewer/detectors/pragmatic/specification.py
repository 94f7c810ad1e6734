"""Step 1: the specification's own knowledge base."""

import bisect
import functools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from reviewer.detectors.pragmatic.definitions import definition_of, glossary_entries
from reviewer.detectors.pragmatic.job import Contents, JobRow
from reviewer.detectors.pragmatic.knowledge.chunks import chunk_spans
from reviewer.detectors.pragmatic.knowledge.embedders import CachedVectors, VectorSource
from reviewer.detectors.pragmatic.knowledge.index import Vectors
from reviewer.detectors.pragmatic.results import Evidence
from reviewer.detectors.pragmatic.wording import Stems, mentions, stems_of, term_stems
from reviewer.language.segments import segments
from reviewer.model.progress import Progress, silent

# Added to a chunk's cosine. Without them a requirement's near-twins crowd out the glossary entry that answers it.
_MENTION_BONUS, _DEFINITION_BONUS = 0.5, 1.0
_LONGEST_SENTENCE = 600  # characters, with the list that it opens
_LONGEST_ITEM = 120


@dataclass(frozen=True, slots=True)
class Chunk:
    evidence: Evidence
    sentences: tuple[Evidence, ...]  # whole, even where the chunk's edge cuts one
    states: str = ""  # the key of the requirement whose own text it is


class SpecificationBase:
    def __init__(
        self, contents: Contents, glossary: Mapping[str, str], vectors: CachedVectors, progress: Progress = silent
    ) -> None:
        self.vectors, embedder = vectors, vectors.source
        self.entries = contents.entries
        self.place = {entry.key: number for number, entry in enumerate(self.entries)}
        # The requirements come first, so an entry's place is also its chunk's.
        self.chunks = [_stating(entry, embedder) for entry in self.entries]
        for entry in self.entries:
            notes = [Evidence(note, f"Note on {entry.id}", requirement=entry.key) for note in entry.notes]
            self.chunks += _chunks_of(notes, embedder)
        self.first_prose = len(self.chunks)
        self.chunks += _chunks_of(contents.prose, embedder)
        self.chunks += [Chunk(entry, (entry,)) for _, entry in glossary_entries(glossary)]
        self.matrix = vectors.embed([chunk.evidence.text for chunk in self.chunks], progress)
        self._holding: dict[str, set[int]] = {}
        self._stemmed: list[str] = []
        for number, chunk in enumerate(self.chunks):
            stems = stems_of(" ".join(sentence.text for sentence in chunk.sentences))
            self._stemmed.append(f" {' '.join(stems)} ")
            for each in stems:
                self._holding.setdefault(each, set()).add(number)
        self._bonuses = functools.lru_cache(maxsize=4096)(self._find_bonuses)
        self._mentions = functools.lru_cache(maxsize=4096)(self._find_mentions)

    @functools.cached_property
    def word_pairs(self) -> Counter[tuple[str, str]]:
        return Counter(pair for stemmed in self._stemmed for pair in pairwise(stemmed.split()))

    def nearest(self, query: Vectors, term: str, asked_by: str, count: int) -> list[Chunk]:
        """The requirement that raised the question is left out, unless it defines the term itself."""
        scores = self.matrix @ query
        rows, bonuses = self._bonuses(term_stems(term))
        scores[rows] += bonuses
        own = self.place[asked_by]
        if own not in rows[bonuses > _MENTION_BONUS]:
            scores[own] = -np.inf
        best = np.argpartition(-scores, min(count, len(scores)) - 1)[:count]
        return [self.chunks[row] for row in sorted(best, key=lambda row: -scores[row]) if scores[row] > -np.inf]

    def mentioning(self, term: str, but: str) -> tuple[list[str], list[Evidence]]:
        """The keys of the other requirements that have the term, and the other sentences that do."""
        keys, sentences = self._mentions(term_stems(term))
        return [key for key in keys if key != but], sentences

    def _find_mentions(self, term: Stems) -> tuple[list[str], list[Evidence]]:
        chunks = [self.chunks[row] for row in self._holders(term)]
        prose = dict.fromkeys(said for chunk in chunks if not chunk.states for said in chunk.sentences)
        return [c.states for c in chunks if c.states], [said for said in prose if any(mentions(term, said.text))]

    def _holders(self, term: Stems) -> list[int]:
        rarest = min((self._holding.get(each, set()) for each in term), key=len, default=set())
        return sorted(row for row in rarest if f" {' '.join(term)} " in self._stemmed[row])

    def _find_bonuses(self, term: Stems) -> tuple[np.ndarray, np.ndarray]:
        rows = self._holders(term)
        defines = [any(definition_of(term, said.text) for said in self.chunks[row].sentences) for row in rows]
        return np.array(rows, np.intp), _MENTION_BONUS + _DEFINITION_BONUS * np.array(defines, np.float32)


def _stating(entry: JobRow, embedder: VectorSource) -> Chunk:
    """One chunk, however long the requirement: the embedder gets its start, and the search all its sentences."""
    whole = Evidence(" ".join([entry.sentence, "; ".join(entry.items)]).strip(), entry.id, requirement=entry.key)
    start, end = next(chunk_spans(whole.text, embedder.chunk_tokens, embedder.count_tokens), (0, 0))
    return Chunk(replace(whole, text=whole.text[start:end]), tuple(said for _, said in _sentences([whole])), entry.key)


def _chunks_of(passages: Sequence[Evidence], embedder: VectorSource) -> Iterator[Chunk]:
    text = "\n".join(passage.text for passage in passages)
    located = list(_sentences(passages))
    starts = [start for start, _ in located]
    for start, end in chunk_spans(text, embedder.chunk_tokens, embedder.count_tokens):
        within = located[max(0, bisect.bisect_right(starts, start) - 1) : bisect.bisect_left(starts, end)]
        if sentences := tuple(said for _, said in within):
            yield Chunk(replace(sentences[0], text=text[start:end]), sentences)


def _sentences(passages: Sequence[Evidence]) -> Iterator[tuple[int, Evidence]]:
    """Each with its start in the passages, joined by line ends. One that ends in a colon takes its list along."""
    offsets = accumulate((len(passage.text) + 1 for passage in passages), initial=0)
    found = [
        (offset + segment.start, replace(passage, text=passage.text[segment.start : segment.end].strip()))
        for offset, passage in zip(offsets, passages, strict=False)
        for segment in segments(passage.text)
    ]
    for number, (start, said) in enumerate(found):
        text, following = said.text, number + 1
        while said.text.endswith(":") and following < len(found) and len(text) < _LONGEST_SENTENCE:
            item = found[following][1].text
            if item.endswith(":") or (len(item) > _LONGEST_ITEM and following > number + 1):
                break
            text += f"{' ' if following == number + 1 else '; '}{item.rstrip(';,')}"
            following += 1
            if item.endswith("."):
                break
        yield start, replace(said, text=text[:_LONGEST_SENTENCE])
