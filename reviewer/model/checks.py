"""What goes into the detectors and what comes out: plain data that is hashed, cached and sent to workers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from reviewer.model.finding import Finding


@dataclass(frozen=True, slots=True)
class RowInput:
    """All that the rules for one requirement may see, besides the profile."""

    text: str
    rationale: str = ""
    lead_ins: tuple[str, ...] = ()  # their texts, outermost first
    has_items: bool = False


@dataclass(frozen=True, slots=True)
class RowResult:
    findings: tuple[Finding, ...] = ()
    # What the parse showed that the document rules need, so that they never parse.
    facts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    failed: tuple[str, ...] = ()  # the rules that could not run


@dataclass(frozen=True, slots=True)
class DocumentRow:
    key: str
    id: str
    text: str
    section: str = ""
    lead_in: str | None = None  # a key
    aliases: tuple[str, ...] = ()
    id_is_stable: bool = True
    document: str = ""  # a key; a project may hold several documents
    result: RowResult = RowResult()


@dataclass(frozen=True, slots=True)
class DocumentInput:
    """All that the rules across requirements may see, besides the profile."""

    rows: tuple[DocumentRow, ...]
    context: tuple[str, ...] = ()  # the passages that are not requirements


@dataclass(frozen=True, slots=True)
class Exemption:
    """Withdraws row findings that the whole document explains, such as a parameter that it defines."""

    rule: str
    phrase: str | None = None  # as `normal_phrase` gives it; None stands for all of the rule's findings
    document: str | None = None  # a key; None stands for every document


@dataclass(frozen=True, slots=True)
class Notice:
    """Something said once about the document instead of on every row."""

    message: str
    rule: str | None = None  # the notice is hidden while this rule is off
    profile: str | None = None  # the shipped profile that it suggests, by the name that `--profile` takes


@dataclass(frozen=True, slots=True)
class DocumentResult:
    findings: Mapping[str, tuple[Finding, ...]] = field(default_factory=dict)  # by requirement key
    exemptions: tuple[Exemption, ...] = ()
    notices: tuple[Notice, ...] = ()
    failed: tuple[str, ...] = ()  # the rules that could not run
