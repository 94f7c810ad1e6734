"""What the title of a section or a sheet says about the passages under it."""

import re
from enum import IntEnum

from reviewer.extraction.fragment import Fragment
from reviewer.formats.reading.names import mentions_requirements, normal
from reviewer.model.specification import Role

_GONE = "deleted|retired|removed|obsolete|withdrawn|deprecated|superseded|out of scope"
_RETIRED = re.compile(rf"(?:{_GONE}) requirements")
_FRONT_MATTER = re.compile(
    r"(?:document|revision|change|version|modification|amendment)s? ?(?:history|log|record|control|sheet)"
    r"|record of changes|table of contents|toc|list of (?:tables|figures)|cover(?: page| sheet)?|read ?me|copyright.*"
    r"|licen[sc]e agreement|legal notices?|disclaimer|foreword|preface|bibliography|glossary.*|references"
    r"|(?:normative|informative|applicable|referenced?|related) (?:references|documents)"
    r"|(?:(?:terms?|definitions|acronyms|abbreviations|abbreviated|symbols|and|of)(?: |$))+"
    r"|(?:document |typographical )?conventions|terminology"
    rf"|(?:{_GONE})(?: items)?"
)
# These may also name a feature of the product.
_FRONT_MATTER_AT_TOP = re.compile(r"revisions|history|contents|index|legend|instructions|approvals?|.*\bsignatures?")
_INTRODUCTION = re.compile(
    r"introduction|(?:document )?(?:purpose|scope|overview)(?: (?:and scope|of (?:this|the) document))?|background"
    r"|abstract|executive summary|intended audience.*|about this document|how to (?:read|use|write).*"
    r"|assumptions(?: and dependencies)?|(?:project )?risks|open (?:issues|questions)"
)


class Zone(IntEnum):
    RETIRED = 0
    FRONT_MATTER = 1  # about the document: its history, contents or terms
    INTRODUCTION = 2
    BODY = 3
    REQUIREMENTS = 4


REASONS = {
    Zone.RETIRED: "it is listed as retired",
    Zone.FRONT_MATTER: "its section is about the document",
    Zone.INTRODUCTION: "its section only gives background",
}


def zone_of(title: str, top_level: bool = True) -> Zone:
    words = re.sub(r"^(?:(?:appendix|annex|attachment) \w |[\d ]+ )", "", normal(title))
    if _RETIRED.fullmatch(words):
        return Zone.RETIRED
    if _FRONT_MATTER.fullmatch(words) or (top_level and _FRONT_MATTER_AT_TOP.fullmatch(words)):
        return Zone.FRONT_MATTER
    if _INTRODUCTION.fullmatch(words):
        return Zone.INTRODUCTION
    return Zone.REQUIREMENTS if mentions_requirements(title) and "specification" not in words else Zone.BODY


class Zones:
    """The zone of any fragment, going by all the headings above it."""

    def __init__(self, fragments: list[Fragment]) -> None:
        self._zones: dict[Fragment | None, Zone] = {None: Zone.BODY}
        for heading in (fragment for fragment in fragments if fragment.role is Role.HEADING):
            above = self._zones.get(heading.heading, Zone.BODY)
            zone = zone_of(heading.text.value, top_level=heading.heading is None and not heading.table)
            if zone is Zone.BODY:
                # An unnumbered title such as "Contents" says nothing about the numbered ones that follow it.
                unnumbered = heading.heading is not None and not heading.heading.id
                zone = Zone.BODY if above < Zone.BODY and heading.id and unnumbered else above
            elif (zone is Zone.INTRODUCTION and (above is Zone.REQUIREMENTS or heading.table)) or (
                zone is Zone.REQUIREMENTS and above <= Zone.FRONT_MATTER and heading.heading and heading.heading.id
            ):
                zone = above
            self._zones[heading] = zone

    def __call__(self, fragment: Fragment) -> Zone:
        return self._zones.get(fragment.heading, Zone.BODY)
