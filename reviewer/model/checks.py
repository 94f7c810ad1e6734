"""What goes into the detectors and what comes out: plain data that is hashed, cached and sent to workers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import msgspec

from reviewer.model.finding import Finding


@dataclass(frozen=True, slots=True)
class RowInput:
    """All that the rules for one requirement may see, besides the profile."""

    text: str
    rationale: str = ""
    lead_ins: tuple[str, ...] = ()  # their texts, outermost first
    has_items: bool = False


# The basis of a finding about a whole document. It stands on one of the rows, and its decision holds on any of them.
WHOLE_DOCUMENT = "the whole document"


class Convention(StrEnum):
    """A sign of the convention that a row is written in."""

    BINDS = "binds"
    BINDS_NOBODY = "binds nobody"
    STORY = "story"
    CHECK = "check"
    KEY_WORDS = "key words"  # in capitals, as in RFC 2119
    RUPP = "rupp"


class Tagged(NamedTuple):
    """The tagger's log-odds of any defect and of vague wording: for a row as a whole, and for its worst word."""

    defect: float = -8.0
    wording: float = -8.0
    top_defect: float = -8.0
    top_wording: float = -8.0


class TokenKind(StrEnum):
    """The values are short because every token of every row is cached with one."""

    THING = "t"
    QUALITY = "j"  # describes a thing
    LABEL = "l"  # a number that names a thing, a quoted label or a code
    ACTION = "v"
    OTHER = "w"
    AMOUNT = "a"
    NEGATION = "n"
    MODAL = "m"
    LIMIT = "q"


class GistAmount(NamedTuple):
    place: int  # among the tokens
    size: float
    has_unit: bool


class GistTokens(NamedTuple):
    """The words that carry a row's meaning, for comparing rows."""

    tokens: tuple[str, ...]
    kinds: tuple[TokenKind, ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    in_condition: tuple[int, ...]  # places among the tokens
    amounts: tuple[GistAmount, ...]


class Facts(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """What the parse of a row showed, so that the rules across requirements and the classifier never parse."""

    terms: tuple[str, ...] = ()
    acronyms: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    has_foreign_text: bool = False
    pattern: str = ""  # which pattern of the profile's template the row follows, or what it lacks
    conventions: tuple[Convention, ...] = ()
    tagged: Tagged = Tagged()
    gist: GistTokens | None = None

    def __or__(self, other: "Facts") -> "Facts":
        """These, and those that `other` has found."""
        fields = zip(*map(msgspec.structs.astuple, (self, other, NO_FACTS)), strict=True)
        return Facts(*[ours if theirs == default else theirs for ours, theirs, default in fields])


NO_FACTS = Facts()


class Answer(NamedTuple):
    """Where the document answers a rule's question, which makes that finding light."""

    rule: str
    phrase: str  # as `normal_phrase` gives it
    text: str


@dataclass(frozen=True, slots=True)
class RowResult:
    """All that one detector says of one row."""

    findings: tuple[Finding, ...] = ()
    facts: Facts = NO_FACTS
    failed: tuple[str, ...] = ()  # the rules that could not run
    cells: tuple[tuple[str, str], ...] = ()  # for columns of the grid, as (title, text)
    answers: tuple[Answer, ...] = ()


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
    row: str | None = None  # a key, in place of the document


class Exemptions:
    def __init__(self, exemptions: Iterable[Exemption]) -> None:
        self._all = frozenset(exemptions)
        self._rules = {exemption.rule for exemption in self._all}

    def cover(self, finding: Finding, document: str, row: str) -> bool:
        if finding.rule not in self._rules or finding.basis == WHOLE_DOCUMENT:
            return False
        return any(
            Exemption(finding.rule, phrase, *scope) in self._all
            for phrase in (None, finding.phrase)
            for scope in ((None, None), (document, None), (None, row))
        )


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
    shifts: Mapping[str, Mapping[str, float]] | None = None  # of the findings' log-odds, by document key and cue


@dataclass(frozen=True, slots=True)
class Detections:
    """What a detector has to report. Each result takes the place of its last one."""

    rows: Mapping[str, RowResult] = field(default_factory=dict)  # by key, for the rows as they read now
    document: DocumentResult | None = None
