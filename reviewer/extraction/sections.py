"""The heading that each record stands under, and what its title says about the passages under it."""

import re
from collections.abc import Iterator
from enum import IntEnum

from reviewer.extraction.candidate import Candidate
from reviewer.formats.reading.labels import extends
from reviewer.formats.reading.names import is_in, mentions_requirements, normal
from reviewer.model.specification import Role


class Zone(IntEnum):
    RETIRED = 0
    FRONT_MATTER = 1  # about the document: its history, contents or terms
    INTRODUCTION = 2
    BODY = 3
    REQUIREMENTS = 4


def zone_of(title: str, top_level: bool = True) -> Zone:
    words = re.sub(r"^(?:(?:appendix|annex|attachment) \w |[\d ]+ )", "", normal(title))
    if is_in("retired_title", words):
        return Zone.RETIRED
    if is_in("front_matter", words) or (top_level and is_in("front_matter_at_top", words)):
        return Zone.FRONT_MATTER
    if is_in("introduction", words):
        return Zone.INTRODUCTION
    return Zone.REQUIREMENTS if mentions_requirements(title) and "specification" not in words else Zone.BODY


def _chapter(record: Candidate) -> int:
    found = re.match(r"(\d{1,2})(?:\.|$)", record.id)
    return int(found[1]) if found else 0


class Sections:
    def __init__(self, records: list[Candidate]) -> None:
        self.heading: dict[Candidate, Candidate | None] = {}  # a heading's own is the one that it stands under
        self._zones: dict[Candidate | None, Zone] = {None: Zone.BODY}
        stack: list[Candidate] = []
        for record in records:
            is_heading = record.role is Role.HEADING
            while stack and (
                (stack[-1].table and stack[-1].table != record.table)  # a heading row holds only within its table
                or (is_heading and stack[-1].depth >= record.depth and stack[-1].table == record.table)
            ):
                stack.pop()
            self.heading[record] = stack[-1] if stack else None
            if is_heading:
                self._zones[record] = self._zone_under(record)
                stack.append(record)

    def zone(self, record: Candidate) -> Zone:
        """Going by all the headings above it, unless its number shows that a later chapter's heading was missed."""
        heading = self.heading[record]
        zone = self._zones[heading]
        is_past = zone < Zone.BODY and heading and 0 < _chapter(heading) < _chapter(record) and record.has_id
        return Zone.BODY if is_past else zone

    def chapters(self, heading: Candidate | None) -> Iterator[Candidate]:
        """It and those above it. C.4 is no part of chapter 13, though its annex may have no heading that says so."""
        while heading:
            yield heading
            above = self.heading[heading]
            is_foreign = above and "." in heading.id and above.id.isdecimal() and not extends(heading.id, above.id)
            heading = None if is_foreign else above

    def _zone_under(self, heading: Candidate) -> Zone:
        above, outer = self.heading[heading], self._zones[self.heading[heading]]
        zone = zone_of(heading.text.value, top_level=above is None and not heading.table)
        if zone is Zone.BODY:
            # An unnumbered title such as "Contents" says nothing about the numbered ones that follow it.
            return Zone.BODY if outer < Zone.BODY and heading.id and above and not above.id else outer
        is_local = zone is Zone.INTRODUCTION and (outer is Zone.REQUIREMENTS or heading.table)
        is_cited = zone is Zone.REQUIREMENTS and outer <= Zone.FRONT_MATTER and above and above.id
        return outer if is_local or is_cited else zone
