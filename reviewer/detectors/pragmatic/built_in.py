"""The engine that needs no generative model, key or network."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from reviewer.detectors.likelihood.tagger import DEFECT, Tags, shipped_tags
from reviewer.detectors.pragmatic import doubt
from reviewer.detectors.pragmatic.cascade import Subject
from reviewer.detectors.pragmatic.definitions import answer_in
from reviewer.detectors.pragmatic.knowledge.index import Vectors
from reviewer.detectors.pragmatic.results import Evidence, Question, Rewrite
from reviewer.detectors.pragmatic.specification import Chunk, SpecificationBase
from reviewer.detectors.pragmatic.terms import facts_of, terms_in
from reviewer.language.embeddings import Embedder

_LIKELY, _POSSIBLE = 0.4, 0.05  # a term between these is asked about only if its whole requirement is in doubt
_LIMIT = re.compile(r"(?:within|every|after|once|at least|at most|in (?:less than|under)) [^,;]{0,20}\d[^,;]{1,25}")


class BuiltInEngine:
    drafts_when_clear = True

    def __init__(self, base: SpecificationBase, embedder: Embedder) -> None:
        # A study replaces these, to judge with weights that have not seen its rows.
        self.row_model, self.term_model = doubt.shipped(doubt.ROW_WEIGHTS), doubt.shipped(doubt.TERM_WEIGHTS)
        self.tags_of: Callable[[str], Tags] = shipped_tags
        self._base = base
        self._embedder = embedder
        self._support = doubt.support_in(base)

    def row_features(self, subject: Subject) -> Vectors:
        place = self._base.place[subject.entry.key]
        return doubt.features_of(subject.statement, bool(subject.vague), self._support[place], self._base.matrix[place])

    def candidates(self, subject: Subject) -> list[tuple[Question, Vectors]]:
        """The terms that no rule found vague, each with the tagger's score, its facts, its meaning and the row's."""
        text, found = subject.entry.row.text, []
        (read,), tags = self._embedder.embed_words([text]), self.tags_of(text)
        for term in terms_in(subject.statement):
            question = term.question(text)
            places = [n for n, (start, end) in enumerate(read.spans) if start < term.end and term.start < end]
            peak = tags.peak(term.start, term.end)
            if places and peak is not None and not any(map(question.overlaps, subject.vague)):
                rows, prose = self._base.mentioning(question.term, but=subject.entry.key)
                facts = [tags.scores[peak][DEFECT], *facts_of(term, subject.statement, len(rows), len(prose))]
                meaning = read.states[places].mean(axis=0)
                found.append((question, np.hstack([facts, meaning / np.linalg.norm(meaning), read.vector])))
        return found

    def ask(self, subject: Subject) -> list[Question]:
        """About one term at most: nearly every requirement has a noun that its document never defines."""
        if subject.entry.row.has_items:  # a lead-in is judged through its items
            return []
        weighed = [replace(q, likelihood=round(self.term_model.chance(x), 3)) for q, x in self.candidates(subject)]
        best = sorted(weighed, key=lambda question: -question.likelihood)[:1]
        is_doubted = not subject.vague and self.row_model.chance(self.row_features(subject)) > 0.5
        return [question for question in best if question.likelihood >= (_POSSIBLE if is_doubted else _LIKELY)]

    def find_answer(self, subject: Subject, question: Question, chunks: Sequence[Chunk]) -> Evidence | None:
        return next((said for chunk in chunks for said in chunk.sentences if answer_in(said.text, question)), None)

    def rewrite(
        self, subject: Subject, questions: Sequence[Question], document: Sequence[Evidence], expert: Sequence[Evidence]
    ) -> Rewrite | None:
        """Only where the document's own limit can stand in a word's place, as "every 30 s" can for "periodically"."""
        text, used = subject.entry.row.text, list[Evidence]()
        for question in sorted(questions, key=lambda question: -question.end):
            said = answer_in(question.answer.text, question) if question.answer else None
            words = [word for word in subject.statement.words if question.start <= word.start < question.end]
            following = words[-1].at(1) if words else None
            is_adverbial = following and words[0].pos in ("ADV", "ADP") and following.pos not in ("VERB", "ADJ", "AUX")
            if question.answer and said and is_adverbial and _LIMIT.fullmatch(said):
                text = f"{text[: question.start]}{said}{text[question.end :]}"
                used.insert(0, question.answer)
        return Rewrite(text, tuple(used)) if used else None
