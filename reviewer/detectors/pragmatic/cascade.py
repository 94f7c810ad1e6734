"""Takes a requirement through steps 3 to 6."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from reviewer.detectors.pragmatic.agreement import READING_CHUNKS, as_evidence, compare
from reviewer.detectors.pragmatic.invented import invented_in
from reviewer.detectors.pragmatic.job import Job, JobRow
from reviewer.detectors.pragmatic.knowledge.bases import DomainBases, best_in_base
from reviewer.detectors.pragmatic.knowledge.index import Vectors
from reviewer.detectors.pragmatic.knowledge.library import Expertise
from reviewer.detectors.pragmatic.knowledge.web import ServerFault, ServerUnusable
from reviewer.detectors.pragmatic.results import Evidence, Outcome, Question, Rewrite, add_apart
from reviewer.detectors.pragmatic.specification import Chunk, SpecificationBase
from reviewer.detectors.pragmatic.wording import content_stems, mentions, term_stems
from reviewer.detectors.rules.catalogue import running_rules
from reviewer.detectors.rules.engine import check_rows, check_statement
from reviewer.detectors.rules.measured import figures
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.parser import Parser
from reviewer.language.segments import is_retired
from reviewer.language.syntax import Statement
from reviewer.model.finding import UNCLEAR_PHRASE, WORDING_RULES

ANSWER_CHUNKS = 5
REWRITE_CHUNKS = 3
# Not the rules that propose generously: the engine may find such a term itself, and a shown rule wins.
_VAGUE_RULES = (WORDING_RULES - {"weak-word", UNCLEAR_PHRASE}) | {"vague-time"}
_MOST_MENTIONS = 2
_MODAL = re.compile(r"\b(?:shall|must|should|will|may)\b", re.I)


@dataclass(frozen=True, slots=True)
class Subject:
    """The requirement under examination."""

    entry: JobRow
    statement: Statement
    vague: Sequence[Question]  # about the words that the rules found vague


class Engine(Protocol):
    """Does steps 3, 4 and 6."""

    drafts_when_clear: bool  # whether a rewrite is cheap enough to offer for a row that the document settles

    def ask(self, subject: Subject) -> list[Question]: ...
    def find_answer(self, subject: Subject, question: Question, chunks: Sequence[Chunk]) -> Evidence | None: ...
    def rewrite(
        self, subject: Subject, questions: Sequence[Question], document: Sequence[Evidence], expert: Sequence[Evidence]
    ) -> Rewrite | None: ...


class Cascade:
    def __init__(self, job: Job, engine: Engine, base: SpecificationBase, domain: DomainBases | None, parser: Parser):
        self.engine = engine
        self._base = base
        self._domain = domain
        self._parser = parser
        self._threshold = job.settings.threshold
        self._profile = profile = job.profile
        self._rules = [
            rule for rule in running_rules(profile) if rule.info.id in _VAGUE_RULES and self._is_on(rule.info.id)
        ]
        self._vocabulary = Vocabulary(profile)
        self._blacklist = frozenset(term_stems(entry.phrase) for entry in profile.blacklist)
        self._known = self._blacklist.union(map(term_stems, profile.glossary))

    def subjects(self, entries: Sequence[JobRow]) -> Iterator[Subject]:
        for entry, statement in zip(entries, self._parser.parse([entry.row for entry in entries]), strict=True):
            vague: list[Question] = []
            findings = check_statement(statement, None, self._rules, self._vocabulary).findings
            for found in sorted(findings, key=lambda found: found.start - found.end):
                if term_stems(found.text):
                    question = found.question or f"What exactly does “{found.text}” mean here?"
                    add_apart(vague, Question(found.text, found.start, found.end, question, found.rule))
            yield Subject(entry, statement, vague)

    def examine(self, subject: Subject) -> Outcome:
        """Steps 3 to 5. The rules' vague words go through them too, for what can be added to their cards."""
        if not subject.statement.words or is_retired(subject.entry.row.text):
            return Outcome(threshold=self._threshold)
        asked = [question for question in subject.vague if term_stems(question.term) not in self._blacklist]
        for own in self.engine.ask(subject):
            if term_stems(own.term) not in self._known and not any(map(own.overlaps, subject.vague)):
                asked.append(own)
        asked.sort(key=lambda question: question.start)
        queries = self._queries(subject, asked)
        asked = [self._answered(subject, question, query) for question, query in zip(asked, queries, strict=True)]
        unanswered = [place for place, question in enumerate(asked) if question.answer is None]
        if self._domain and unanswered:
            for place, levels in zip(unanswered, self._domain.search(queries[unanswered], READING_CHUNKS), strict=True):
                asked[place] = replace(asked[place], comparison=compare(asked[place].term, levels))
        return Outcome(tuple(asked), self._threshold)

    def with_rewrite(self, subject: Subject, outcome: Outcome) -> Outcome:
        """Step 6. A rewrite that fails leaves the verdict as it is, and one that is no better is not offered."""
        if not (outcome.open_questions or (outcome.questions and self.engine.drafts_when_clear)):
            return outcome
        try:
            rewrite = self.rewrite(subject, outcome.questions)
        except ServerUnusable:
            raise
        except ServerFault as fault:
            return replace(outcome, rewrite_fault=str(fault))
        is_better = rewrite and _is_better(rewrite, subject.entry.row.text, outcome.questions)
        return replace(outcome, rewrite=rewrite if is_better else None)

    def rewrite(self, subject: Subject, questions: Sequence[Question]) -> Rewrite | None:
        """From the specification and the expert base. The questions share the places, best chunks first."""
        queries, entry = self._queries(subject, questions), subject.entry
        document = [
            [chunk.evidence for chunk in self._base.nearest(query, question.term, entry.key, REWRITE_CHUNKS)]
            for question, query in zip(questions, queries, strict=True)
        ]
        found = self._domain.search(queries, REWRITE_CHUNKS) if self._domain else []
        expert = [list(map(as_evidence, best_in_base(added, Expertise.EXPERT, REWRITE_CHUNKS))) for added in found]
        if (rewrite := self.engine.rewrite(subject, questions, _shared(document), _shared(expert))) is None:
            return None
        invented = invented_in(rewrite.text, [entry.sentence, *(each.text for each in rewrite.evidence)])
        (checked,) = check_rows([replace(entry.row, text=rewrite.text)], self._profile, self._parser)
        # A rule's finding on words that the rewrite brought in is named however unlikely it is.
        findings = (
            found
            for found in checked.findings
            if found.likelihood >= figures().thresholds.shown
            or (found.rule != UNCLEAR_PHRASE and found.text not in entry.row.text)
        )
        return replace(rewrite, invented=invented, findings=tuple(f for f in findings if self._is_on(f.rule)))

    def _is_on(self, rule: str) -> bool:
        return self._profile.switches.get(rule, True)

    def _queries(self, subject: Subject, questions: Sequence[Question]) -> Vectors:
        """The question comes first, in case a long requirement is cut."""
        return self._base.vectors.embed([f"{each.question} {subject.entry.sentence[:1000]}" for each in questions])

    def _answered(self, subject: Subject, question: Question, query: Vectors) -> Question:
        chunks = self._base.nearest(query, question.term, subject.entry.key, ANSWER_CHUNKS)
        if (answer := self.engine.find_answer(subject, question, chunks)) or question.rule:
            return replace(question, answer=answer)
        rows, prose = self._base.mentioning(question.term, but=subject.entry.key)
        return replace(question, rows=tuple(rows), mentions=tuple(prose[:_MOST_MENTIONS]))


def _is_better(rewrite: Rewrite, old: str, questions: Sequence[Question]) -> bool:
    """It keeps the rest of the requirement, adds what the evidence says of a term, and leaves no gap or vague word."""
    terms = [term_stems(each.term) for each in questions]
    before, after = set(content_stems(old)), set(content_stems(rewrite.text))
    # A model likes to paste in a neighbouring requirement that has nothing to do with the term.
    on_terms = " ".join(said.text for said in rewrite.evidence if any(any(mentions(t, said.text)) for t in terms))
    is_founded = 2 * len((after - before).intersection(content_stems(on_terms))) > len(after - before)
    flaws = (f for f in rewrite.findings if f.rule == "placeholder" or term_stems(f.text) in terms)
    is_same_demand = before.difference(*terms) <= after and _MODAL.findall(rewrite.text) == _MODAL.findall(old)
    return is_founded and is_same_demand and not any(flaws)


def _shared(ranked: Sequence[Sequence[Evidence]]) -> list[Evidence]:
    in_turn = (each[rank] for rank in range(REWRITE_CHUNKS) for each in ranked if rank < len(each))
    return list(dict.fromkeys(in_turn))[:REWRITE_CHUNKS]
