"""The labelled rows that the models are fitted to, and their split into folds."""

import csv
import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import msgspec

from reviewer.detectors.learning.folds import digest, near_copy_groups
from reviewer.evaluation.labelled import read_labelled
from reviewer.host.folders import resource

FOLDS = 4
_MARK = re.compile(r"\[\[([a-z-]+)(!?):(.*?)\]\]")


class Source(StrEnum):
    INSPECTED = "inspected"
    WRITTEN = "written"
    QURE = "qure"
    FR_NFR = "fr-nfr"


@dataclass(frozen=True, slots=True)
class Defect:
    start: int
    end: int
    kind: str = ""
    severity: str = ""
    blind: bool = True  # marked before the inspector saw any checker's findings


@dataclass(frozen=True, slots=True)
class InspectedRow:
    text: str
    defects: tuple[Defect, ...]
    id: str = ""


@dataclass(frozen=True, slots=True)
class InspectedFile:
    file: str
    rows: tuple[InspectedRow, ...]


@dataclass(frozen=True, slots=True)
class Sample:
    source: Source
    text: str
    defects: tuple[Defect, ...]
    fold: int | None = None  # None is fitted to in every fold
    phrase: tuple[int, int] | None = None  # the only words that the label speaks of
    is_copy: bool = False  # of an inspected row, so it is scored but never fitted to


def inspected_files(corpus: Path) -> tuple[list[InspectedFile], list[InspectedFile]]:
    """Those to fit to, largest first, and those that are set aside."""
    files = msgspec.json.decode((corpus / "inspected" / "rows.json").read_bytes(), type=list[InspectedFile])
    files.sort(key=lambda each: (-len(each.rows), each.file))
    aside = resource("labels", "set-aside.txt").read_text("utf-8").split()
    return [each for each in files if each.file not in aside], [each for each in files if each.file in aside]


def samples(corpus: Path) -> list[Sample]:
    """The inspected rows are split by document, and the public sets so that near copies stay together."""
    fitted, aside = inspected_files(corpus)
    found = [
        Sample(Source.INSPECTED, row.text, row.defects, number % FOLDS)
        for number, each in enumerate(fitted)
        for row in each.rows
    ]
    public = [
        (source, row)
        for source in (Source.QURE, Source.FR_NFR)
        for row in read_labelled(corpus / "labelled" / f"{source}.csv").rows
    ]
    groups = near_copy_groups(
        [*(row.text for _, row in public), *(row.text for each in fitted + aside for row in each.rows)]
    )
    copies = set(groups[len(public) :])
    for (source, row), group in zip(public, groups, strict=False):
        defects = (Defect(*row.span),) if row.label and row.span else ()
        phrase = row.span if source is Source.QURE else None
        found.append(Sample(source, row.text, defects, group % FOLDS, phrase, group in copies))
    return found + list(_written())


def inspected_twice(text: str, first: Sequence[Defect]) -> list[Defect]:
    """A set-aside row's defects, with those that only a second blind inspection marked."""
    second = _second_pass().get(digest(text), ())
    return [*first, *(new for new in second if not any(new.start < old.end and old.start < new.end for old in first))]


@functools.cache
def _second_pass() -> dict[str, list[Defect]]:
    marked = defaultdict(list)
    for line in csv.DictReader(resource("labels", "second-pass.csv").read_text("utf-8").splitlines()):
        marked[line["digest"]].append(Defect(int(line["start"]), int(line["end"]), line["kind"], line["severity"]))
    return marked


def _written() -> Iterator[Sample]:
    for line in resource("labels", "written.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            defects = []
            for mark in _MARK.finditer(line):
                start = len(_MARK.sub(r"\3", line[: mark.start()]))
                defects.append(Defect(start, start + len(mark[3]), mark[1], "major" if mark[2] else "minor"))
            yield Sample(Source.WRITTEN, _MARK.sub(r"\3", line), tuple(defects))
