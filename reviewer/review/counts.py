"""The one way in which the window counts findings. Each is open in a tier, confirmed or dismissed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import TIER_NAMES, Finding
from reviewer.model.wording import counted
from reviewer.review.tally import TallyKey


def acting_tier(finding: Finding | TallyKey) -> int:
    """A light finding, as in a rationale, fails no gate. So it is not drawn or counted as blocking."""
    return 2 if finding.tier == 1 and finding.is_light else finding.tier


@dataclass(slots=True)
class Counts:
    open: Counter[int] = field(default_factory=Counter)  # by tier
    confirmed: int = 0
    dismissed: int = 0  # the blacklisted too

    def add(self, tier: int, state: State, count: int = 1) -> None:
        if state is State.OPEN:
            self.open[tier] += count
        elif state is State.CONFIRMED:
            self.confirmed += count
        else:
            self.dismissed += count

    @property
    def total(self) -> int:
        return self.open.total() + self.confirmed + self.dismissed

    @property
    def progress(self) -> str:
        return f"{self.confirmed + self.dismissed:,} of {counted(self.total, 'finding')} settled"

    @property
    def standing(self) -> dict[str, int]:
        """By name, those of the counts that still ask for something."""
        named = {"Confirmed": self.confirmed} | {name: self.open[tier] for tier, name in TIER_NAMES.items()}
        return {name: count for name, count in named.items() if count}


def counts_in(findings: Iterable[JudgedFinding]) -> Counts:
    counts = Counts()
    for judged in findings:
        counts.add(acting_tier(judged.finding), judged.state)
    return counts


def counts_of(tally: Counter[TallyKey]) -> Counts:
    counts = Counts()
    for kind, count in tally.items():
        counts.add(acting_tier(kind), kind.state, count)
    return counts
