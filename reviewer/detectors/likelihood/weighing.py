"""What follows from the likelihoods: which findings are kept, which block, and which one speaks for a defect."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reviewer.detectors.likelihood.features import KIND_ON_PHRASE, LONGEST_POINTER
from reviewer.model.finding import CERTAIN, UNCLEAR_PHRASE, WORDING_FAMILY, Finding, Origin, Part, Sign

_INNOCENT_BELOW = 0.19  # the word lists and the tagger propose broadly, and a plainly innocent use is no finding
_NEVER_BLOCK = frozenset({Sign.EXPLANATION, Sign.NOTE, Sign.TITLE, Sign.TERM, Sign.NARROWED})
# By rule and kind: these are rare, settled at a glance, and costly to miss. They are shown at any likelihood.
_WORTH_A_LOOK = {
    *(("possible-conflict", kind) for kind in ("statement", "value")),
    *(("not-well-formed", kind) for kind in ("leftover", "verb form", "broken off")),
    *(("placeholder", kind) for kind in ("note", "put off")),
    ("doubled-word", ""),
    ("typo", ""),
}


@dataclass(frozen=True, slots=True)
class Thresholds:
    shown: float  # the likelihood from which a finding is shown
    blocking: float  # and from which one of a Tier 1 rule blocks
    trusted: tuple[str, ...]  # the Tier 1 rules that have earned that; the others block only on a certainty

    def tier_of(self, finding: Finding, *, is_confirmed: bool = False) -> int:
        """A finding of a Tier 1 rule only advises if it is doubtful, or outside the obligation itself."""
        if finding.tier != 1 or finding.likelihood == CERTAIN:
            return finding.tier
        return 1 if finding.rule in self.trusted and (is_confirmed or can_block(finding, self.blocking)) else 2

    def showing(self, findings: Sequence[Finding]) -> list[bool]:
        """For each of a row's findings, in its final tier. Of those on the same words, the weightiest is shown."""
        shown, taken = [False] * len(findings), set[object]()
        likely = (entry for entry in enumerate(findings) if self._is_likely(entry[1]))
        for index, finding in sorted(likely, key=lambda entry: _rank(entry[1])):
            claims = _claims(finding)
            if finding.origin is Origin.CLASSIFIER and Origin.PRAGMATIC in taken:  # the question says more
                continue
            if (
                finding.tier == 1
                or (finding.likelihood == CERTAIN and finding.origin is Origin.RULE)
                or taken.isdisjoint(claims)
            ):
                shown[index] = True
                taken.update(claims, [finding.origin])
        return shown

    def _is_likely(self, finding: Finding) -> bool:
        return finding.tier == 1 or finding.likelihood >= self.shown or (finding.rule, finding.kind) in _WORTH_A_LOOK


def can_block(finding: Finding, least: float) -> bool:
    return finding.likelihood == CERTAIN or (finding.likelihood >= least and _NEVER_BLOCK.isdisjoint(finding.signs))


def without_echoes(proposed: Sequence[Finding]) -> list[Finding]:
    """Without the tagger's phrases where another rule speaks, which can say more."""
    claimed = {place for finding in proposed if finding.rule != UNCLEAR_PHRASE for place in _claims(finding)}
    return [one for one in proposed if one.rule != UNCLEAR_PHRASE or claimed.isdisjoint(_claims(one))]


def repeats_a_rule(question: Finding, shown: Iterable[Finding]) -> bool:
    claims = set(_claims(question))
    return any(one.origin is Origin.RULE and not claims.isdisjoint(_claims(one)) for one in shown)


def worth_keeping(weighed: Iterable[Finding]) -> list[Finding]:
    return [one for one in weighed if one.family != WORDING_FAMILY or one.likelihood >= _INNOCENT_BELOW]


def _rank(finding: Finding) -> tuple[bool, bool, bool, float]:
    origin = finding.origin
    return origin is not Origin.RULE, origin is Origin.CLASSIFIER, finding.tier != 1, -finding.likelihood


def _claims(finding: Finding) -> list[tuple[Part, object]]:
    """What a finding speaks of: some characters, or else the row's being several requirements."""
    if "non-atomic" in (finding.rule, finding.kind):
        return [(finding.part, "non-atomic")]
    is_pointer = len(finding.text.split()) <= LONGEST_POINTER and finding.partner is None
    if not is_pointer or finding.rule in KIND_ON_PHRASE or finding.origin in (Origin.ANALYST, Origin.CLASSIFIER):
        return []
    return [(finding.part, place) for place in range(finding.start, finding.end)]
