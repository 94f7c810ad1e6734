"""What a detector reports: an indicator, never a verdict."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

CERTAIN = 1.0  # as a likelihood
TIER_NAMES = {1: "Blocking", 2: "Advisory", 3: "Question"}

# Refitting can change which of these rules reports a word, so they share decisions and blacklist entries.
WORDING_FAMILY = "wording"
UNCLEAR_PHRASE = "unclear-phrase"
WORDING_RULES = frozenset(
    {"subjective-language", "ambiguous-modifier", "loophole", "non-verifiable-term", "weak-word", UNCLEAR_PHRASE}
)


class Origin(StrEnum):
    RULE = "rule"
    CLASSIFIER = "classifier"
    PRAGMATIC = "pragmatic"
    ANALYST = "analyst"


class Part(StrEnum):
    """Which text of a requirement a finding's offsets point into."""

    TEXT = "text"
    RATIONALE = "rationale"


class Sign(StrEnum):
    """What a finding's own row shows of whether it matters."""

    EXPLANATION = "explanation"  # its sentence obliges nobody, and another of the row does
    NO_OBLIGATION = "no obligation"  # no sentence of the row obliges
    NOTE = "note"
    TITLE = "title"  # it stands in a heading ahead of the statement
    CONDITION = "condition"
    PURPOSE = "purpose"
    EXAMPLE = "example"
    BRACKET = "bracket"
    TERM = "term"  # it looks like part of a term of art
    SETTLED = "settled"  # a measure, a criterion or a list stands by it
    CRITERION = "criterion"  # its own test follows at once, as in "too wide to pass" or "quiet, at 40 dB"
    NARROWED = "narrowed"  # by the very next words, though with no figure
    PREDICATE = "predicate"  # it is the very thing required, as in "shall be robust"


@dataclass(frozen=True, slots=True)
class Fix:
    """A rewrite that a rule offers. It changes meaning, so only the analyst applies it."""

    title: str
    start: int
    end: int
    replacement: str
    # When set, the rewritten row is followed by new rows with these texts.
    new_rows: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    tier: int
    start: int
    end: int
    text: str
    message: str  # the problem, stated without hedging
    question: str | None = None  # Tier 3 only
    weight: float = 1.0
    part: Part = Part.TEXT
    origin: Origin = Origin.RULE
    partner: str | None = None  # the key of the other requirement, for a finding about two
    # What the verdict rests on besides the flagged words, such as a pronoun's rival antecedents.
    # A decision reopens when this changes.
    basis: str = ""
    fixes: tuple[Fix, ...] = ()
    likelihood: float = 1.0  # that an inspector would act on it; what a person or a team's rule flags is not doubted
    advice: str = ""  # what to write here; when empty, the rule's own advice holds
    kind: str = ""  # which of its rule's patterns or word lists found it
    signs: tuple[Sign, ...] = ()
    cues: tuple[str, ...] = ()  # under which its document may shift its likelihood

    @property
    def family(self) -> str:
        return family_of(self.rule)

    @property
    def phrase(self) -> str:
        return normal_phrase(self.text)

    @property
    def is_light(self) -> bool:
        return self.weight < 1


def family_of(rule: str) -> str:
    return WORDING_FAMILY if rule in WORDING_RULES else rule


def normal_phrase(text: str) -> str:
    """The form in which flagged words are compared: case, spacing and compatibility forms do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
