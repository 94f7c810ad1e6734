"""Which open finding comes next."""

from collections.abc import Iterator, Sequence

from reviewer.model.decision import JudgedFinding, State
from reviewer.review.filtering import RowFilter
from reviewer.review.findings import Findings
from reviewer.review.judging import text_order

# Each level is the tiers and weights that it takes in, as (tier, is_light).
_BLOCKING = {(1, False)}
_FULL_WEIGHT = {(1, False), (2, False), (3, False)}
_LIGHT = {(1, True), (2, True), (3, True)}


def next_open(
    findings: Findings,
    keys: Sequence[str],
    chosen: RowFilter,
    here: tuple[int, JudgedFinding | None],
    *,
    backwards: bool = False,
    all_tiers: bool = False,
) -> JudgedFinding | None:
    """The next open finding among the rows `keys`, wrapping around. `here` is a row's number and a finding in it.

    Blocking findings come first unless `all_tiers`, and light ones last.
    """
    still_open = {(kind.tier, kind.is_light) for kind in findings.counts() if kind.state is State.OPEN}
    for level in (_FULL_WEIGHT, _LIGHT) if all_tiers else (_BLOCKING, _FULL_WEIGHT, _LIGHT):
        if keys and level & still_open:  # spares a walk through every row
            for judged in _walk(findings, keys, *here, -1 if backwards else 1):
                finding = judged.finding
                if judged.state is State.OPEN and (finding.tier, finding.is_light) in level and chosen.shows(judged):
                    return judged
    return None


def _walk(
    findings: Findings, keys: Sequence[str], number: int, current: JudgedFinding | None, step: int
) -> Iterator[JudgedFinding]:
    in_row = findings.of(keys[number])[::step]
    passed = 0
    if current:
        place = text_order(current.finding)
        passed = sum((text_order(j.finding) <= place) if step > 0 else (text_order(j.finding) >= place) for j in in_row)
    yield from in_row[passed:]
    for distance in range(1, len(keys)):
        yield from findings.of(keys[(number + step * distance) % len(keys)])[::step]
    yield from in_row[:passed]
