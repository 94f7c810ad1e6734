"""Runs the rules. Everything here is pure: the same input and profile give the same findings."""

import dataclasses
import functools
import hashlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

import reviewer
from reviewer.detectors.likelihood.features import Features, features, named_features
from reviewer.detectors.likelihood.model import WEIGHTS_FILE, shipped_model
from reviewer.detectors.likelihood.usage import document_shifts, with_cues
from reviewer.detectors.likelihood.weighing import without_echoes, worth_keeping
from reviewer.detectors.rules.catalogue import running_rules
from reviewer.detectors.rules.rule import LIGHT, Hit, Rule
from reviewer.detectors.rules.signs import with_signs
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.host.folders import resource
from reviewer.language.dictionary import frequencies
from reviewer.language.models import ENGLISH
from reviewer.language.parser import Parser
from reviewer.language.segments import is_retired
from reviewer.language.syntax import Statement
from reviewer.model.checks import NO_FACTS, DocumentInput, DocumentResult, Exemption, Notice, RowInput, RowResult
from reviewer.model.finding import Finding, Part
from reviewer.model.profile import Profile

_log = logging.getLogger(__name__)


def load_rules() -> None:
    """Ahead of time, so that the first check is quick."""
    running_rules(Profile())
    frequencies()


def check_rows(rows: Sequence[RowInput], profile: Profile, parser: Parser) -> list[RowResult]:
    rules, vocabulary = running_rules(profile), Vocabulary(profile)
    rationales = parser.parse([RowInput(row.rationale) for row in rows if row.rationale])
    results = []
    for row, statement in zip(rows, parser.parse(rows), strict=True):
        rationale = next(rationales) if row.rationale else None
        proposed = check_statement(statement, rationale, rules, vocabulary)
        weighed = (shipped_model().weighed(*pair) for pair in described(proposed, statement, rationale, vocabulary))
        results.append(dataclasses.replace(proposed, findings=tuple(worth_keeping(weighed))))
    return results


def described(
    proposed: RowResult, statement: Statement, rationale: Statement | None, vocabulary: Vocabulary
) -> Iterator[tuple[Finding, Features]]:
    for finding in without_echoes(proposed.findings):
        read = rationale if rationale and finding.part is Part.RATIONALE else statement
        yield with_cues(finding, read), features(finding, vocabulary.tags_of(read.text))


def check_statement(
    statement: Statement, rationale: Statement | None, rules: Sequence[Rule], vocabulary: Vocabulary
) -> RowResult:
    """What the rules propose, before it is weighed."""
    if not statement.sentences or is_retired(statement.text):
        return RowResult()
    findings: list[Finding] = []
    facts = NO_FACTS
    failed: dict[str, None] = {}
    for part, whole in ((Part.TEXT, statement), (Part.RATIONALE, rationale)):
        if whole is None:
            continue
        english = whole.in_english()
        for rule in rules:
            read = whole if rule.any_language else english
            if not read.sentences or (part is Part.RATIONALE and not rule.in_rationale_field):
                continue
            try:
                if rule.check:
                    hits = (with_signs(hit, read, vocabulary) for hit in rule.check(read, vocabulary))
                    findings += _findings(rule, hits, read.text, part)
                if rule.facts and part is Part.TEXT:
                    facts |= rule.facts(read, vocabulary)
            except Exception:
                _log.exception("The rule %s failed", rule.info.id)
                failed[rule.info.id] = None
    findings.sort(key=lambda finding: (finding.part is Part.RATIONALE, finding.start, finding.tier, finding.rule))
    return RowResult(tuple(findings), facts, tuple(failed))


def check_document(document: DocumentInput, profile: Profile) -> DocumentResult:
    """Run the rules across requirements. They never parse, so this can follow every edit."""
    vocabulary = Vocabulary(profile)
    live = tuple(row for row in document.rows if row.text.strip() and not is_retired(row.text))
    document = dataclasses.replace(document, rows=live)
    texts = {row.key: row.text for row in live}
    findings: dict[str, list[Finding]] = {}
    exemptions: list[Exemption] = []
    notices: list[Notice] = []
    failed: list[str] = []
    for rule in running_rules(profile):
        try:
            for found in list(rule.check_document(document, vocabulary)) if rule.check_document else ():
                if isinstance(found, Hit):
                    findings.setdefault(found.row, []).extend(_findings(rule, [found], texts[found.row]))
                elif isinstance(found, Exemption):
                    exemptions.append(found)
                else:
                    notices.append(found)
        except Exception:
            _log.exception("The rule %s failed", rule.info.id)
            failed.append(rule.info.id)
    model = shipped_model()
    by_row = {key: tuple(model.weighed(one, named_features(one)) for one in found) for key, found in findings.items()}
    return DocumentResult(by_row, tuple(exemptions), tuple(notices), tuple(failed), document_shifts(document, model))


def fingerprint(profile: Profile) -> str:
    """A cache key for all that detection depends on, besides the rows."""
    read = dataclasses.replace(
        profile, name="", switches={}, tiers={}, shown_in_full=(), blacklist=(), import_choices=Profile().import_choices
    )
    running = [rule.info.id for rule in running_rules(profile)]
    return hashlib.sha256(msgspec.json.encode([_shipped_digest(), running, read], order="deterministic")).hexdigest()


@functools.cache
def _shipped_digest() -> str:
    package = Path(reviewer.__file__).parent
    code = [
        path
        for folder in ("language", "detectors/likelihood", "detectors/rules")
        for path in (package / folder).rglob("*.py")
    ]
    data = [*resource("words").glob("*"), resource(*WEIGHTS_FILE)]  # which names the tagger by its digest
    # The version stands in for the code in a packaged build, which has no source files.
    digest = hashlib.sha256(f"{reviewer.__version__} {ENGLISH.folder_name}".encode())
    for path in sorted(code + data):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def _findings(rule: Rule, hits: Iterable[Hit], text: str, part: Part = Part.TEXT) -> list[Finding]:
    by_place = {(hit.start, hit.end, hit.partner): hit for hit in hits if hit.start < hit.end}
    return [
        Finding(
            rule=rule.info.id,
            tier=rule.info.tier,
            start=hit.start,
            end=hit.end,
            text=text[hit.start : hit.end],
            message=hit.message,
            question=hit.question if rule.info.tier == 3 else None,
            weight=LIGHT if hit.light or part is Part.RATIONALE else 1.0,
            part=part,
            partner=hit.partner,
            basis=hit.basis,
            fixes=hit.fixes,
            advice=hit.advice,
            kind=hit.kind,
            signs=hit.signs,
        )
        for hit in by_place.values()
    ]
