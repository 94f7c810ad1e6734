"""Prints what `reviewer import` did or would do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviewer.cli import output
from reviewer.model.decision import JudgedFinding
from reviewer.review.merge_plan import Merge, MergeKind, PlannedChange, Resolution
from reviewer.review.revisions.outcomes import Outcome

_SETTLED = {Resolution.SAME: "taken as the same", Resolution.DIFFERENT: "taken as different"}
# `outcome` in the JSON tells fewer cases apart than `verdict`.
_COARSE = dict.fromkeys((Outcome.FIXED, Outcome.DELETED, Outcome.ONLY_HERE), "gone")
_COARSE[Outcome.REWORDED] = "needs another look"


class Verdict(NamedTuple):
    id: str
    judged: JudgedFinding
    outcome: Outcome


def print_merge(
    merge: Merge, confirmed: Sequence[Verdict], *, is_change: bool, is_dry_run: bool, as_json: bool
) -> None:
    if as_json:
        output.say_json({"kind": merge.kind, "changed": is_change, "dry_run": is_dry_run, **_lists(merge, confirmed)})
        return
    for line in _lines(merge, confirmed):
        output.say(output.one_line(line))
    for note in merge.notes:
        output.note(note)


def _change(entry: PlannedChange) -> dict[str, object]:
    return {"id": entry.id, "what": entry.what, "before": entry.before, "after": entry.after, "remark": entry.remark}


def _lists(merge: Merge, confirmed: Sequence[Verdict]) -> dict[str, object]:
    return {
        "from": merge.sender or merge.suggested_sender or None,
        "changes": [_change(entry) for entry in merge.taken],
        "proposals": [_change(entry) for entry in merge.entries if not entry.is_taken],
        "clashes": [
            {"id": clash.id, "what": clash.what, "ours": clash.ours, "theirs": clash.theirs}
            for clash in merge.questions
            if clash.is_clash
        ],
        "doubts": [
            {
                "old_id": doubt.id,
                "new_id": doubt.their_id,
                "old_text": doubt.ours,
                "new_text": doubt.theirs,
                "reason": doubt.what,
                "same": doubt.answer is Resolution.SAME,
            }
            for doubt in merge.questions
            if not doubt.is_clash
        ],
        "not_taken": [{"where": one.where, "value": one.value, "reason": one.reason} for one in merge.problems],
        "confirmed": [
            {
                "id": name,
                "number": judged.number,
                "family": judged.finding.family,
                "text": judged.finding.text,
                "outcome": _COARSE.get(outcome, outcome),
                "verdict": outcome,
            }
            for name, judged, outcome in confirmed
        ],
        "notes": merge.notes,
    }


def _lines(merge: Merge, confirmed: Sequence[Verdict]) -> Iterator[str]:
    for entry in merge.entries if merge.kind is not MergeKind.DOCUMENT else ():
        versions = " -> ".join(f"“{text}”" for text in dict.fromkeys((entry.before, entry.after)) if text)
        if merge.kind is not MergeKind.REVISION:
            versions = f"“{entry.before}” -> “{entry.after}”"
        what = ", ".join(entry.what if entry.is_taken else (*entry.what, "not accepted"))
        yield f"{entry.id}: {what}: {versions} {entry.remark}"
    for name, judged, outcome in confirmed:
        yield f"{name}: confirmed finding {judged.number} [{judged.finding.family}] “{judged.finding.text}”: {outcome}"
    for asked in merge.questions:
        if asked.is_clash:
            yield f"{asked.id}: clash in {asked.what}: kept ours, “{asked.ours}”; theirs is “{asked.theirs}”"
        else:
            pair = f"“{asked.ours}” and {asked.their_id} “{asked.theirs}”"
            yield f"{asked.id}: doubtful pair, {_SETTLED[asked.answer]}: {pair}. {asked.what}"
    for problem in merge.problems:
        yield f"{problem.where}: not taken: {f'“{problem.value}”: ' if problem.value else ''}{problem.reason}"
