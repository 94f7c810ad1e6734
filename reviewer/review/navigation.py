"""Which open finding comes next."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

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
    counts = findings.counts(less_likely=chosen.show_less_likely)
    still_open = {(kind.tier, kind.is_light) for kind in counts if kind.state is State.OPEN}
    for level in (_FULL_WEIGHT, _LIGHT) if all_tiers else (_BLOCKING, _FULL_WEIGHT, _LIGHT):
        if keys and level & still_open:  # spares a walk through every row
            for judged in _walk(partial(findings.of, less_likely=chosen.show_less_likely), keys, *here, backwards):
                finding = judged.finding
                if judged.state is State.OPEN and (finding.tier, finding.is_light) in level and chosen.shows(judged):
                    return judged
    return None


def _walk(
    findings_of: Callable[[str], Sequence[JudgedFinding]],
    keys: Sequence[str],
    number: int,
    current: JudgedFinding | None,
    backwards: bool,
) -> Iterator[JudgedFinding]:
    """Within a row, in the order of the cards."""
    in_row = sorted(findings_of(keys[number]), key=_rank, reverse=backwards)
    passed = 0
    if current:
        passed = sum(_rank(j) >= _rank(current) if backwards else _rank(j) <= _rank(current) for j in in_row)
    yield from in_row[passed:]
    for distance in range(1, len(keys)):
        key = keys[(number + (-distance if backwards else distance)) % len(keys)]
        yield from sorted(findings_of(key), key=_rank, reverse=backwards)
    yield from in_row[:passed]


def _rank(judged: JudgedFinding) -> tuple[tuple[object, ...], ...]:
    return judged.importance, text_order(judged.finding)
