"""Writes the rule reference from the rules' own text: `python -m reviewer.detectors.reference docs/rules.md`."""

import re
import sys
from pathlib import Path

from reviewer.detectors.registry import documented_rules
from reviewer.detectors.rules.rule import Rule
from reviewer.model.finding import TIER_NAMES
from reviewer.model.rule_info import Accuracy

_OPENING = """\
# Rule reference

<!-- Generated from the rules by `python -m reviewer.detectors.reference docs/rules.md`. -->

A finding is an indicator, never a verdict. Tier 1 can fail the gate, Tier 2 advises, and Tier 3 asks a question.
A rule only proposes: a finding is shown, or blocks, only if it is [likely enough](figures.md#the-rules).
One in a rationale is light, and fails no gate. Quoted labels, code and link targets are checked
only for marks such as TBD, and rows that say only "Deleted" or "Reserved" not at all. A whole requirement in quotes is
checked like any other. Ligatures, invisible characters and hyphens at line ends hide no word.
[Measured figures](figures.md) explains our own.

In the examples, bold marks what is underlined, and ¶ starts another row.

| Rule | Id | Tier | On by default |
|---|---|---|---|"""


def reference() -> str:
    rules = documented_rules()
    lines = [_OPENING]
    for info in (rule.info for rule in rules):
        default = "yes" if info.on_by_default else "no"
        lines.append(f"| {_plain(info.title)} | [`{info.id}`](#{info.id}) | {info.tier} | {default} |")
    return "\n".join([*lines, *(line for rule in rules for line in _entry(rule)), ""])


def _entry(rule: Rule) -> list[str]:
    info = rule.info
    summary = f"**{_plain(info.title)}.** Tier {info.tier} ({TIER_NAMES[info.tier].lower()}). {info.tier_note}"
    return [
        *("", f"## {info.id}", "", summary.strip(), "", _plain(info.explanation), ""),
        f"- **Advice:** {_plain(info.advice)}",
        f"- **Source:** {_plain(info.provenance)}",
        f"- **Published:** {_figure(info.published)}",
        f"- **Measured:** {_figure(info.measured)}",
        *(f"- **Flags:** {_example(example)}" for example in rule.flags),
        *(f"- **Passes:** {_example(example)}" for example in rule.passes),
    ]


def _figure(accuracy: Accuracy | None) -> str:
    if accuracy is None:
        return "no figure"
    recall = "" if accuracy.recall is None else f", recall {accuracy.recall:.2f}"
    sample = "" if accuracy.sample is None else f", sample of {accuracy.sample}"
    return f"precision {accuracy.precision:.2f}{recall}{sample} ({accuracy.source})"


def _example(example: str) -> str:
    return re.sub(r"\[\[|\]\]", "**", _plain(example).replace("\n", " ¶ "))


def _plain(text: str) -> str:
    return re.sub(r"[<*_|`\\]", r"\\\g<0>", text)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference(), "utf-8", newline="\n")
