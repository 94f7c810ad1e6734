"""The engine that needs no generative model, key or network."""

import re
from collections.abc import Sequence

from reviewer.detectors.pragmatic import terms
from reviewer.detectors.pragmatic.doubt import DoubtModel, features_of, shipped_model, support_in
from reviewer.detectors.pragmatic.engine import Subject
from reviewer.detectors.pragmatic.knowledge.embedders import CachedVectors
from reviewer.detectors.pragmatic.knowledge.index import Vectors
from reviewer.detectors.pragmatic.results import Evidence, Question, Rewrite
from reviewer.detectors.pragmatic.specification import Chunk, SpecificationBase
from reviewer.detectors.pragmatic.statements import Said, said_about
from reviewer.detectors.rules.vocabulary import Vocabulary

# By how a question starts. The placeholder rule blocks a "TBD", so an accepted gap is not forgotten.
_GAPS = {"How often": "interval", "How much time": "time limit", "For how long": "duration", "Which": "which ones"}
_LEAST_COSINE = 0.7  # between a requirement and the sentence whose figure is to settle it
_SPELLED_OUT = re.compile(r",? ?(?:\(\S+ |:|i\.e\.|namely\b)")


class BuiltInEngine:
    drafts_when_clear = True

    def __init__(self, base: SpecificationBase, vectors: CachedVectors, vocabulary: Vocabulary) -> None:
        self.model: DoubtModel | None = None  # a study sets it, to judge without the shipped weights
        self._base = base
        self._vectors = vectors
        self._vocabulary = vocabulary
        self._support = support_in(base)

    def features(self, subject: Subject) -> Vectors:
        place, is_vague = self._base.place[subject.entry.key], bool(terms.vague_questions(subject.findings))
        return features_of(subject.statement, is_vague, self._support[place], self._base.matrix[place])

    def ask(self, subject: Subject) -> list[Question]:
        model, asked = self.model or shipped_model(), terms.vague_questions(subject.findings)
        # A lead-in is judged through its items.
        if not asked and not subject.entry.row.has_items and model.doubts(self.features(subject)):
            candidates = terms.parsed_questions(subject.statement)
            if candidates:
                leanings = model.leaning(self._vectors.embed([question.term for question in candidates]))
                # Of two that lean alike, the longer phrase is the likelier term of art.
                scores = [lean + min(len(q.term.split()), 3) for lean, q in zip(leanings, candidates, strict=True)]
                chosen = candidates[scores.index(max(scores))]
                if not _SPELLED_OUT.match(subject.entry.row.text, chosen.end):
                    asked.append(chosen)
        for question in terms.defined_questions(subject.statement, self._base.defined):
            terms.add_apart(asked, question)
        return asked

    def find_answer(self, subject: Subject, question: Question, chunks: Sequence[Chunk]) -> Evidence | None:
        found = [
            said
            for chunk in chunks
            for sentence in chunk.sentences
            if (said := self._said(subject, question, sentence))
            and (said.is_definition or chunk.states != subject.entry.key)
        ]
        definitions = [said for said in found if said.is_definition]
        if not (candidates := definitions or found):
            return None
        query = f"what does {question.term} mean" if definitions else subject.entry.row.text
        vectors = self._vectors.embed([query, *(said.evidence.text for said in candidates)])
        cosines = vectors[1:] @ vectors[0]
        # A definition holds everywhere. A figure beside the same word may be about something else.
        return candidates[int(cosines.argmax())].evidence if definitions or cosines.max() > _LEAST_COSINE else None

    def rewrite(
        self,
        subject: Subject,
        questions: Sequence[Question],
        threshold: float,
        document: Sequence[Evidence],
        expert: Sequence[Evidence],
    ) -> Rewrite | None:
        """Only the document's own words go in. What the expert base says stands beside a gap, as evidence."""
        text, used = subject.entry.row.text, []
        for question in sorted(questions, key=lambda question: -question.end):
            said = question.answer and self._said(subject, question, question.answer)
            if said and said.words not in subject.entry.row.text:
                addition = f"({said.words})"
                used.append(said.evidence)
            elif question.is_open(threshold):
                missing = (gap for start, gap in _GAPS.items() if question.question.startswith(start))
                addition = f"[TBD: {next(missing, 'exact meaning')}]"
            else:
                continue
            text = f"{text[: question.end]} {addition}{text[question.end :]}"
        if text == subject.entry.row.text:
            return None
        has_gap = any(question.is_open(threshold) for question in questions)
        return Rewrite(text, tuple(dict.fromkeys([*reversed(used), *((*document, *expert) if has_gap else ())])))

    def _said(self, subject: Subject, question: Question, sentence: Evidence) -> Said | None:
        rules = {found.rule for found in subject.findings if (found.start, found.end) == (question.start, question.end)}
        return said_about(question.term, rules, sentence, self._vocabulary)
