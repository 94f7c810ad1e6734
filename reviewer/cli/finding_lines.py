"""The text output of `check`: each requirement with its words marked, and under it what was found."""

import re
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from reviewer.cli.output import printable
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import TIER_NAMES, Part
from reviewer.model.row import Row

LESS_LIKELY = "less likely"
_COLOURS = {"blocking": "red", "advisory": "yellow", "question": "cyan", "light": "magenta", LESS_LIKELY: "magenta"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_REACH = 150  # characters kept on each side of a mark, which holds an ordinary sentence whole

Numbered = Sequence[tuple[str, JudgedFinding]]


class FindingConsole(Console):
    """Colours only a terminal, and heeds NO_COLOR."""

    def show(self, lines: Sequence[Text]) -> None:
        if self.color_system:
            self.print(*lines, sep="\n", end="\n\n", soft_wrap=True)
        else:  # many times faster
            print(*(line.plain for line in lines), sep="\n", end="\n\n")

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which means a blocking finding


def kind_of(judged: JudgedFinding) -> str:
    if not judged.shown:
        return LESS_LIKELY
    return "light" if judged.finding.is_light else TIER_NAMES[judged.finding.tier].lower()


def finding_lines(row: Row, findings: Sequence[JudgedFinding]) -> Iterator[Text]:
    for part, title in ((Part.TEXT, row.id), (Part.RATIONALE, f"{row.id}, rationale")):
        if found := [judged for judged in findings if judged.finding.part is part]:
            numbers = [str(number + 1).translate(_RAISED) for number in range(len(found))] if found[1:] else [""]
            numbered = list(zip(numbers, found, strict=True))
            yield Text.assemble((_flat(title), "bold"), "  ", *_marked(row.part(part), numbered))
            yield from (_described(number, judged) for number, judged in numbered)


def _marked(text: str, numbered: Numbered) -> Iterator[tuple[str, str]]:
    """Marks are written out as well as coloured, so that a log and a screen reader have them too."""
    marks = []
    for place, (number, judged) in enumerate(numbered):
        start, end = judged.finding.start, judged.finding.end
        # Where marks meet, the inner finding closes first and the outer one opens first.
        marks += [
            ((start, 1, -end, place), "«", place),
            ((end, 2 * (start == end), -start, -place), f"»{number}", place),
        ]
    position = 0
    colours: dict[int, str] = {}  # of the findings that are open here, the innermost last
    for (offset, *_), mark, place in sorted(marks):
        yield _abridged(text[position:offset]), f"underline {next(reversed(colours.values()))}" if colours else ""
        position, colour = offset, _COLOURS[kind_of(numbered[place][1])]
        if not colours.pop(place, None):
            colours[place] = colour
        yield mark, colour
    yield _abridged(text[position:]), ""


def _described(number: str, judged: JudgedFinding) -> Text:
    kind = kind_of(judged)
    return Text.assemble(
        "  ",
        (f"{number} {kind}{', confirmed' * (judged.state is State.CONFIRMED)}:".lstrip(), _COLOURS[kind]),
        _flat(f" {judged.question or judged.finding.message} "),
        (_flat(f"[{judged.finding.rule}]"), "dim"),
    )


def _abridged(text: str) -> str:
    text = _flat(text)
    if len(text) <= 2 * _REACH:
        return text
    return f"{text[:_REACH].rsplit(' ', 1)[0]} … {text[-_REACH:].split(' ', 1)[-1]}"


def _flat(text: str) -> str:
    return printable(re.sub(r"\s+", " ", text))
