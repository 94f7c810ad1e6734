"""Measures the rules on the corpus: a folder with `documents/` and `labelled/`, which is not part of the project."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from reviewer.detectors.learning.metrics import Share
from reviewer.detectors.rules.quantities.comparative import comparatives, has_baseline
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.evaluation.clause_study import ClauseScores, study_clauses
from reviewer.evaluation.documents import CheckedRow, check_file
from reviewer.evaluation.held_out import CheckedFile, HeldOut, Split
from reviewer.evaluation.labelled import read_labelled
from reviewer.evaluation.samples import FRESH, TOP_UP, SampleLabel, place_of, read_labels
from reviewer.evaluation.scores import ANY_RULE, BLOCKING_WORDING, CALM, CULPRIT, Scores, score
from reviewer.language.parser import Parser
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile

QURE, FR_NFR = "qure.csv", "fr-nfr.csv"
RULE_OF_SET = {
    "pronouns.csv": "vague-pronoun",
    "coordination.csv": "coordination-ambiguity",
    "attachment.csv": "attachment-ambiguity",
}


@dataclass(frozen=True, slots=True)
class Measurement:
    scores: dict[str, Scores]  # by labelled file
    unread: dict[str, Scores]  # on the quarter of each file that was kept out of sight while the rules were written
    documents: dict[str, list[CheckedRow]]
    unreadable: dict[str, str]  # each document's error; some formats need another program
    labels: dict[str, list[SampleLabel]]  # by sample: those whose finding the rules still report
    clauses: dict[str, ClauseScores]

    def figures(self) -> dict[str, float]:
        """Those that must not fall, by name."""
        qure, wording = self.scores[QURE], self.scores[FR_NFR]
        counts = {
            "QuRE, Tier 1": qure.groups[BLOCKING_WORDING],
            "QuRE, any tier": qure.groups[ANY_RULE],
            "FR-NFR, Tier 1": wording.groups[BLOCKING_WORDING],
            **{rule: self.scores[file].rules[rule] for file, rule in RULE_OF_SET.items()},
            **{f"clause parser, {kind}": scores.parser for kind, scores in self.clauses.items()},
        }
        shares = {f"FR-NFR, {name}": wording.shares[name] for name in (CULPRIT, CALM)}
        for name, confusion in counts.items():
            shares |= {f"{name}: precision": confusion.precision, f"{name}: recall": confusion.recall}
        return {name: round(share.value, 3) for name, share in shares.items()}


def measure(corpus: Path, parser: Parser) -> Measurement:
    files = [read_labelled(corpus / "labelled" / name) for name in (QURE, FR_NFR, *RULE_OF_SET)]
    checked = HeldOut(files, parser).check(Split.SENTENCE)
    documents, unreadable = {}, {}
    for path in sorted((corpus / "documents").iterdir()):
        try:
            documents[path.name] = check_file(path, parser) if path.name != "manifest.json" else []
        except ReviewerError as error:
            unreadable[path.name] = str(error)
    places = {
        place_of(row.statement.text, found) for rows in documents.values() for row in rows for found in row.findings
    }
    places |= {place_of(text, found) for file in checked for text, own in file.findings.items() for found in own}
    return Measurement(
        {one.file.name: score(one) for one in checked},
        {one.file.name: score(_unread_quarter(one)) for one in checked},
        {name: rows for name, rows in documents.items() if rows},
        unreadable,
        {sample: [label for label in read_labels(sample) if label.place in places] for sample in (FRESH, TOP_UP)},
        study_clauses(corpus / "labelled" / "syntax.conllu", parser),
    )


def generalisation(corpus: Path, parser: Parser) -> dict[Split, dict[str, Scores]]:
    """The wording rules on words, and on a domain, that the context model was not fitted to."""
    study = HeldOut([read_labelled(corpus / "labelled" / name) for name in (QURE, FR_NFR)], parser)
    return {split: {one.file.name: score(one) for one in study.check(split)} for split in (Split.WORD, Split.FILE)}


def exempted_comparatives(rows: list[CheckedRow]) -> tuple[Share, Share]:
    """The share that stands in a condition: of all comparatives, and of those that would otherwise be flagged."""
    vocabulary = Vocabulary(Profile())
    found = [words for row in rows for words in comparatives(row.statement, vocabulary)]
    bare = [words for words in found if not has_baseline(words[-1])]
    return Share.of(words[0].in_condition for words in found), Share.of(words[0].in_condition for words in bare)


def _unread_quarter(checked: CheckedFile) -> CheckedFile:
    def is_unread(text: str) -> bool:
        return hashlib.sha256(" ".join(text.casefold().split()).encode()).digest()[0] % 4 == 0

    rows = tuple(row for row in checked.file.rows if is_unread(row.text))
    return replace(checked, file=replace(checked.file, rows=rows))
