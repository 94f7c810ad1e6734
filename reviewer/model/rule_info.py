"""What a rule says about itself. The window, the workbook and the rule reference all show this text."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Accuracy:
    precision: float
    source: str  # whose figure it is, and on what
    recall: float | None = None
    sample: int | None = None


@dataclass(frozen=True, slots=True)
class RuleInfo:
    id: str
    title: str
    tier: int
    explanation: str
    advice: str
    provenance: str
    published: Accuracy | None = None
    measured: Accuracy | None = None  # our own figure
    on_by_default: bool = True
    tier_note: str = ""  # why it ships below the tier that it was designed for
