"""Takes a requirement through steps 3 to 6."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reviewer.detectors.pragmatic.agreement import READING_CHUNKS, as_evidence, compare
from reviewer.detectors.pragmatic.engine import Engine, Subject
from reviewer.detectors.pragmatic.invented import invented_in
from reviewer.detectors.pragmatic.job import JobRow
from reviewer.detectors.pragmatic.knowledge.bases import DomainBases, best_in_base
from reviewer.detectors.pragmatic.knowledge.embedders import CachedVectors
from reviewer.detectors.pragmatic.knowledge.index import Vectors
from reviewer.detectors.pragmatic.knowledge.library import Expertise
from reviewer.detectors.pragmatic.knowledge.web import ServerFault, ServerUnusable
from reviewer.detectors.pragmatic.results import Evidence, Outcome, Question, Rewrite, Verdict
from reviewer.detectors.pragmatic.specification import SpecificationBase
from reviewer.detectors.rules.catalogue import running_rules
from reviewer.detectors.rules.engine import check_statement
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.parser import Parser
from reviewer.language.segments import is_retired
from reviewer.model.finding import Part
from reviewer.model.profile import Profile

ANSWER_CHUNKS = 5
REWRITE_CHUNKS = 3


class Cascade:
    def __init__(
        self,
        engine: Engine,
        base: SpecificationBase,
        domain: DomainBases | None,
        vectors: CachedVectors,
        parser: Parser,
        profile: Profile,
        threshold: float,
    ) -> None:
        self.engine = engine
        self._base = base
        self._domain = domain
        self._vectors = vectors
        self._parser = parser
        self._threshold = threshold
        self._rules = [rule for rule in running_rules(profile) if profile.switches.get(rule.info.id, True)]
        self._vocabulary = Vocabulary(profile)
        # The rules pass over a glossary's terms. Here they are asked about, so that the analyst sees the definition.
        undefined = {term: "" for term, meaning in profile.glossary.items() if not meaning}
        self._asking_vocabulary = Vocabulary(replace(profile, glossary=undefined))

    def subjects(self, entries: Sequence[JobRow]) -> Iterator[Subject]:
        for entry, statement in zip(entries, self._parser.parse([entry.row for entry in entries]), strict=True):
            result = check_statement(statement, None, self._rules, self._asking_vocabulary)
            yield Subject(entry, statement, result.findings)

    def examine(self, subject: Subject) -> Outcome:
        """Steps 3 to 5."""
        if not subject.statement.words or is_retired(subject.entry.row.text):
            return Outcome(threshold=self._threshold)
        own = sorted(self.engine.ask(subject), key=lambda question: question.start)
        from_rules = [
            Question(found.text, found.start, found.end, found.question, found.rule)
            for found in subject.findings
            if found.question and found.part is Part.TEXT
        ]
        asked = [*own, *from_rules]
        if not asked:
            return Outcome(threshold=self._threshold)
        queries = self._queries(subject, asked)
        asked = [self._answered(subject, question, query) for question, query in zip(asked, queries, strict=True)]
        unanswered = [place for place in range(len(own)) if asked[place].answer is None]
        if self._domain and unanswered:
            for place, levels in zip(unanswered, self._domain.search(queries[unanswered], READING_CHUNKS), strict=True):
                asked[place] = replace(asked[place], comparison=compare(asked[place].term, levels))
        return Outcome(tuple(asked[: len(own)]), tuple(asked[len(own) :]), self._threshold)

    def with_rewrite(self, subject: Subject, outcome: Outcome) -> Outcome:
        """Step 6. A rewrite that fails leaves the verdict as it is."""
        if not outcome.questions or not (outcome.verdict is Verdict.AMBIGUOUS or self.engine.drafts_when_clear):
            return outcome
        try:
            document, expert = self._evidence(subject, outcome.open_questions)
            rewrite = self.engine.rewrite(subject, outcome.questions, outcome.threshold, document, expert)
        except ServerUnusable:
            raise
        except ServerFault as fault:
            return replace(outcome, rewrite_fault=str(fault))
        return replace(outcome, rewrite=rewrite and self._rechecked(subject.entry, rewrite))

    def _queries(self, subject: Subject, questions: Sequence[Question]) -> Vectors:
        """The question comes first, in case a long requirement is cut."""
        return self._vectors.embed([f"{each.question} {subject.entry.sentence[:1000]}" for each in questions])

    def _answered(self, subject: Subject, question: Question, query: Vectors) -> Question:
        chunks = self._base.nearest(query, question.term, subject.entry.key, ANSWER_CHUNKS)
        return replace(question, answer=self.engine.find_answer(subject, question, chunks))

    def _evidence(self, subject: Subject, questions: Sequence[Question]) -> tuple[list[Evidence], list[Evidence]]:
        """From the specification and from the expert base. The questions share the places, best chunks first."""
        if not questions:
            return [], []
        queries = self._queries(subject, questions)
        document = [
            [chunk.evidence for chunk in self._base.nearest(query, question.term, subject.entry.key, REWRITE_CHUNKS)]
            for question, query in zip(questions, queries, strict=True)
        ]
        found = self._domain.search(queries, REWRITE_CHUNKS) if self._domain else []
        expert = [list(map(as_evidence, best_in_base(added, Expertise.EXPERT, REWRITE_CHUNKS))) for added in found]
        return _shared(document), _shared(expert)

    def _rechecked(self, entry: JobRow, rewrite: Rewrite) -> Rewrite:
        statement = next(self._parser.parse([replace(entry.row, text=rewrite.text)]))
        return replace(
            rewrite,
            invented=invented_in(rewrite.text, [entry.sentence, *(each.text for each in rewrite.evidence)]),
            findings=check_statement(statement, None, self._rules, self._vocabulary).findings,
        )


def _shared(ranked: Sequence[Sequence[Evidence]]) -> list[Evidence]:
    in_turn = (each[rank] for rank in range(REWRITE_CHUNKS) for each in ranked if rank < len(each))
    return list(dict.fromkeys(in_turn))[:REWRITE_CHUNKS]
