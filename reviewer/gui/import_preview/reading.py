"""One reading of a document, in the words that the preview shows."""

import re
from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from reviewer.model.specification import Passage, Role, Specification
from reviewer.model.wording import counted

REQUIREMENTS, TO_LOOK_AT = "Requirements", "To look at"
_ID_LIKE = re.compile(r"\W?((?=[A-Za-z][^\s\d]*\d|\w+[._~-][A-Z]|\d+\.\d+\.\w)\w(?:\S*\w)?)\W{0,2}")


class Shade(Enum):
    REQUIREMENT = auto()
    PART = auto()  # of the statement above
    ATTACHED = auto()  # to a requirement, but not checked as its statement
    HEADING = auto()
    CONTEXT = auto()


class PassageLine(NamedTuple):
    shade: Shade
    id: str
    text: str
    read_as: str
    other_cells: str = ""
    is_id_made_up: bool = False


class Reading:
    def __init__(self, specification: Specification) -> None:
        self.specification = specification
        self.passages = specification.passages
        self.doubted = {at: doubt.kind for doubt in specification.layout.doubts[::-1] for at in doubt.passages}
        sheets = {table.name for table in specification.layout.tables if table.is_sheet}
        self.sheets = sheets if len(sheets) > 1 else set()
        self._requirements = {requirement.key: requirement for requirement in specification.requirements}
        self._kept_in_doubt = dict(specification.layout.kept_in_doubt)

    @cached_property
    def looks(self) -> Counter[str]:
        return Counter(passage.look for passage in self.passages)

    @cached_property
    def lists(self) -> dict[str, list[int]]:
        """The ways to narrow the document down, by their titles."""

        def where(belongs: Callable[[Passage], object]) -> list[int]:
            return [at for at, passage in enumerate(self.passages) if belongs(passage)]

        return {
            "Whole document": list(range(len(self.passages))),
            REQUIREMENTS: where(lambda passage: passage.requirement and not passage.reason),
            TO_LOOK_AT: sorted(self.doubted),
            "Left out, but may oblige": where(lambda passage: passage.obliges),
        }

    @cached_property
    def searchable(self) -> list[str]:
        return [
            " ".join((line.id, line.text, line.other_cells)).lower()
            for line in map(self.line, self.lists["Whole document"])
        ]

    def line(self, at: int, *, whole: bool = False) -> PassageLine:
        """With `whole`, a requirement's first passage stands for all of its statement."""
        passage = self.passages[at]
        text = passage.text.replace("\t", "  |  ")
        requirement = self._requirements.get(passage.requirement or "")
        if requirement is None:
            shade = Shade.HEADING if passage.role is Role.HEADING else Shade.CONTEXT
            is_plain = shade is Shade.HEADING or not passage.reason or passage.reason.endswith("a note")
            return PassageLine(
                shade, passage.id, text, passage.role.capitalize() + f": {passage.reason}" * (not is_plain)
            )
        if passage.reason:
            if passage.text in requirement.text:
                return PassageLine(Shade.PART, "", text, f"Part of {requirement.id}")
            is_id = passage.text.rstrip(".])").endswith(requirement.id) and len(passage.text) < len(requirement.id) + 30
            return PassageLine(Shade.ATTACHED, "", text, "Its id" if is_id else f"Kept with {requirement.id}")
        lead_in, doubt = self._requirements.get(requirement.lead_in or ""), self._kept_in_doubt.get(requirement.key)
        read_as = f"Kept, though {doubt}" if doubt else f"Item of {lead_in.id}" if lead_in else "Requirement"
        if at in self.doubted and not doubt:
            read_as += f": {self.doubted[at]}"
        cells = "  ·  ".join(f"{name}: {value[:80]}" for name, value in requirement.columns[:12] if value)
        statement = requirement.text if whole or len(requirement.text) <= len(passage.text) else passage.text
        is_made_up = not (passage.id or requirement.id_is_stable)
        return PassageLine(
            Shade.REQUIREMENT, requirement.id, statement, read_as, cells * bool(passage.table), is_made_up
        )

    def as_written(self, at: int) -> str:
        """The passage with its id and, for a row, its other cells, since the right id may be among them."""
        passage = self.passages[at]
        requirement = self._requirements.get(passage.requirement or "") if passage.table else None
        cells = [f"{name}: {value}" for name, value in requirement.columns if value] if requirement else []
        return "\n".join([passage.text if passage.id in passage.text else f"{passage.id} {passage.text}", *cells])

    def likely_id(self, at: int) -> str:
        """What the analyst probably means by "the id" in this passage, unless it has a name for an id already."""
        own, lines = self.passages[at].id.strip(".:"), re.split("[\t\n]", self.as_written(at)[:2000])
        if re.search("[A-Za-z]{2}", own):
            return ""
        edges = (word for words in map(str.split, lines) for word in (*words[:2], *words[-1:]))
        return next((found[1] for word in edges if (found := _ID_LIKE.fullmatch(word)) and found[1] != own), "")

    def same_passage(self, passage: Passage, near: int) -> int:
        """Where a passage of an earlier reading stands in this one."""
        places = [at for at, other in enumerate(self.passages) if other.location == passage.location]
        return min(places, key=lambda at: abs(at - near), default=min(near, len(self.passages) - 1))


def what_changed(before: Specification, after: Specification) -> str:
    """The effect of a correction, most of which may be out of sight."""
    added = len(after.requirements) - len(before.requirements)
    if added:
        return f"{counted(abs(added), 'requirement')} {'more' if added > 0 else 'fewer'}."
    pairs = list(zip(before.requirements, after.requirements, strict=True))
    changes = {
        "id": sum(old.id != new.id for old, new in pairs),
        "statement": sum(old.text != new.text for old, new in pairs),
    }
    changed = " and ".join(counted(count, noun) for noun, count in changes.items() if count)
    return f"{changed} changed." if changed else "The requirements are the same."
