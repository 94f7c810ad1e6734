"""Runs the rules on labelled rows, in this process, and keeps what they propose for any model to weigh."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

from reviewer.detectors.likelihood.features import Features, named_features
from reviewer.detectors.likelihood.model import LikelihoodModel
from reviewer.detectors.likelihood.tagger import Tags
from reviewer.detectors.likelihood.usage import shifted, shifts_of, usage_features
from reviewer.detectors.likelihood.weighing import Thresholds, worth_keeping
from reviewer.detectors.rules.catalogue import running_rules
from reviewer.detectors.rules.engine import check_document, check_statement, described
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.evaluation.likelihood.data import InspectedFile, Sample, Source
from reviewer.evaluation.likelihood.table import Outcome
from reviewer.extraction import read_file
from reviewer.language.parser import Parser
from reviewer.model.checks import DocumentInput, DocumentRow, Exemptions, RowInput
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding
from reviewer.model.profile import Profile
from reviewer.model.specification import Requirement

_UNREAD = Tags((), (), ())


@dataclass(frozen=True, slots=True)
class Proposal:
    finding: Finding
    in_row: Features
    in_document: dict[str, Features]  # by cue


@dataclass(frozen=True, slots=True)
class Case:
    sample: Sample
    proposals: list[Proposal]
    document: str = ""

    def weighed(self, model: LikelihoodModel) -> list[Finding]:
        shifts = shifts_of({cue: its for one in self.proposals for cue, its in one.in_document.items()}, model)
        kept = worth_keeping(model.weighed(one.finding, one.in_row) for one in self.proposals)
        return [shifted(finding, shifts) for finding in kept]


def outcome_of(case: Case, weighed: Sequence[Finding], thresholds: Thresholds) -> Outcome:
    findings = [one if (tier := thresholds.tier_of(one)) == one.tier else replace(one, tier=tier) for one in weighed]
    return Outcome(case.sample.defects, findings, list(compress(findings, thresholds.showing(findings))))


def read_document(corpus: Path, name: str) -> tuple[Sequence[Requirement], tuple[str, ...]]:
    """Its requirements, and the rest of its text."""
    path = next(path for folder in ("specifications", "documents") if (path := corpus / folder / name).exists())
    read = read_file(path)
    return read.requirements, tuple(passage.text for passage in read.passages if passage.requirement is None)


def inspected_cases(
    corpus: Path, file: InspectedFile, fold: int | None, parser: Parser, tags_of: Callable[[str], Tags]
) -> list[Case]:
    """Each inspected row as it was labelled, in the place of the row that is read there today."""
    read, context = read_document(corpus, file.file)
    rows = list(read)
    places: dict[str, list[int]] = {}
    for place, row in enumerate(rows):
        places.setdefault(_letters(row.text), []).append(place)
    labelled = {}
    for one in file.rows:
        same = places.get(_letters(one.text), [])
        place = next((place for place in same if rows[place].id == one.id), same[0] if same else len(rows))
        if same:
            same.remove(place)
            rows[place] = replace(rows[place], text=one.text)
        else:
            rows.append(Requirement(one.id, one.text, id_is_stable=False))
        labelled[rows[place].key] = Sample(Source.INSPECTED, one.text, one.defects, fold)
    texts = {one.text for one in file.rows}
    found = proposals(rows, context, parser, lambda text: tags_of(text) if text in texts else _UNREAD)
    return [
        Case(labelled[row.key], own, file.file) for row, own in zip(rows, found, strict=True) if row.key in labelled
    ]


def single_cases(samples: Sequence[Sample], parser: Parser, tags_of: Callable[[str], Tags]) -> list[Case]:
    """Rows from no one document, which are checked as if they were one."""
    texts = list(dict.fromkeys(sample.text for sample in samples))
    rows = [Requirement(f"R{number}", text) for number, text in enumerate(texts)]
    found = dict(zip(texts, proposals(rows, (), parser, tags_of), strict=True))
    return [Case(sample, found[sample.text]) for sample in samples]


def proposals(
    rows: Sequence[Requirement], context: tuple[str, ...], parser: Parser, tags_of: Callable[[str], Tags]
) -> Iterator[list[Proposal]]:
    """For each row: its own, less those that the document explains, and those across rows."""
    rules, vocabulary = running_rules(Profile()), Vocabulary(Profile())
    vocabulary.tags_of = tags_of
    checked, own_pairs = [], []
    for row, statement in zip(rows, parser.parse(_inputs(rows)), strict=True):
        result = check_statement(statement, None, rules, vocabulary)
        own_pairs.append(list(described(result, statement, None, vocabulary)))
        result = replace(result, findings=tuple(finding for finding, _ in own_pairs[-1]))
        place = (row.section, row.lead_in, row.aliases, row.id_is_stable)
        checked.append(DocumentRow(row.key, row.id, row.text, *place, result=result))
    document = DocumentInput(tuple(checked), context)
    whole = check_document(document, Profile())
    if failed := {*whole.failed, *(rule for row in checked for rule in row.result.failed)}:
        raise ReviewerError(f"These rules could not run, so the figures would be wrong: {', '.join(sorted(failed))}.")
    exemptions, usage = Exemptions(whole.exemptions), usage_features(document).get("", {})
    for row, pairs in zip(rows, own_pairs, strict=True):
        kept = [
            Proposal(finding, in_row, {cue: usage[cue] for cue in finding.cues if cue in usage})
            for finding, in_row in pairs
            if not exemptions.cover(finding, "", row.key)
        ]
        yield kept + [Proposal(one, named_features(one), {}) for one in whole.findings.get(row.key, ())]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _inputs(rows: Sequence[Requirement]) -> list[RowInput]:
    lead_ins = {row.lead_in for row in rows}
    chains: dict[str | None, tuple[str, ...]] = {}
    for row in rows:
        chains[row.key] = (*chains.get(row.lead_in, ()), row.text)
    return [RowInput(row.text, "", chains[row.key][:-1], row.key in lead_ins) for row in rows]
