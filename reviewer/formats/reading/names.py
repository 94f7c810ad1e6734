"""What the names of columns and fields, and the values of type and status columns, say about their content."""

import re
from enum import Enum, auto
from functools import lru_cache

from reviewer.formats.reading.text import Text
from reviewer.formats.reading.wording import obliges


class ColumnRole(Enum):
    ID = auto()
    TEXT = auto()
    TITLE = auto()
    FLOW = auto()  # the parts of a use case or story, which are checked with its description
    RATIONALE = auto()
    SECTION = auto()
    TYPE = auto()
    FLAG = auto()  # "Is requirement": yes or no
    STATUS = auto()
    OTHER = auto()


_FIELD = re.compile(r"([A-Za-z][\w /#-]{0,30}?)[ \t]*[:\t]\s*")
_THING = (
    r"(?:req(?:uirement|mt|t)?s?|rqmts?|rqts?|anforderung(?:en|s)?|exigences?|requisitos?"
    r"|(?:user )?stor(?:y|ies)|use ?cases?|uc|n?fr)"
)
_NUMBER = r"(?:ids?|identifier|identification|#|no|nr|num|number|key|ref|reference|tag|code|index|p?uid|label)"
_WORDS = (
    r"(?:text|statements?|descriptions?|descr?|specifications?|details?|wording|definition|content|body|beschreibung)"
)
_OWNER = rf"(?:(?:{_THING}|object|item|issue|work item|artifact|row|reqif) )?"
# About something else than the row's own requirement.
_FOREIGN = (
    r"tests?|tc|parent|child|children|source|origin|links?|linked|trace[sd]?|traceability|related|depend\w*|epic"
    r"|design(?! req)|verif\w* (?:method|id|criteri\w+)|comments?|notes?|remarks?|response|answer|vendor|supplier"
    r"|change|defect|project(?! req)|sprint|version|revision|release|page|risk|old|previous|original|derived from"
    r"|satisf\w+|evidence"
    r"|owner(?! req)|discussion|guidance|explanation|examples?|author|status|type|priority|created|modified"
)
_ATTRIBUTES = (
    r"date|level|category|module|component|verification|method|importance|criticality|actors?|term|acronym|value|unit"
    r"|dep|stakeholders?|fit criterion|inputs?|outputs?|processing|compliance|allocation|estimate|points|area"
)
_FLOWS = (
    r"(?:(?:main|basic|normal|alternat\w+|exception\w*|success) )+(?:flows?|scenarios?|courses?|paths?)(?: of events)?"
    r"|flow of events|steps|scenario|extensions|exceptions|(?:pre|post) ?conditions?|trigger|acceptance criteria"
)
# The first that fits the whole name decides. The weight ranks rivals for the id and the text.
_FIELDS = tuple(
    (re.compile(pattern), field, weight)
    for pattern, field, weight in (
        (r".*\b(?:rationale?|justification)\b.*|rat|reason|motivation|why", ColumnRole.RATIONALE, 0.0),
        (_FLOWS, ColumnRole.FLOW, 0.0),
        (rf"{_OWNER}(?:type|kind|class)", ColumnRole.TYPE, 0.0),
        (r"is (?:an? )?req(?:uirement)?", ColumnRole.FLAG, 0.0),
        (rf"{_OWNER}(?:status|state)", ColumnRole.STATUS, 0.0),
        (
            r"(?:sub ?)?(?:section|chapter)(?: name| title)?|(?:object )?heading|reqif chapter name",
            ColumnRole.SECTION,
            0.0,
        ),
        (rf".*\b(?:{_FOREIGN})\b.*", ColumnRole.OTHER, 0.0),
        (
            rf"(?:{_THING} ?|unique |object )?(?:id|identifier)|p?uid|(?:issue )?key|reqif foreign ?id",
            ColumnRole.ID,
            3.0,
        ),
        (rf"(?:.* )?{_THING}(?: \w+)? ?{_NUMBER}(?: .*)?|{_NUMBER} {_THING}", ColumnRole.ID, 2.7),
        (r".*\b(?:id|identifier)\b.*|absolute number", ColumnRole.ID, 2.0),
        (rf"(?:\w+ )?{_NUMBER}|s ?no?|item|clause|para(?:graph)?|n°", ColumnRole.ID, 1.5),
        (
            rf"(?:.* )?{_THING} (?:name|title|summary)|(?:reqif |long )?name|title|summary|feature",
            ColumnRole.TITLE,
            0.5,
        ),
        (r"(?:user )?stor(?:y|ies)|use ?case", ColumnRole.TEXT, 1.6),
        (rf"(?:.* )?{_THING}(?: {_WORDS})*(?: optional)?|(?:object|primary|reqif|plain) ?text", ColumnRole.TEXT, 2.0),
        (rf".*\b{_THING}\b.*\b{_WORDS}\b.*|.*\b{_WORDS} of\b.*\b{_THING}|shall statement", ColumnRole.TEXT, 1.7),
        (
            rf"(?:\w+ ){{0,2}}{_WORDS}|function(?:ality)?|capability|need|criteri(?:a|on)|control|goal",
            ColumnRole.TEXT,
            1.2,
        ),
        (rf".*\b(?:{_ATTRIBUTES})\b.*", ColumnRole.OTHER, 0.0),
    )
)
_NAMES_THING = re.compile(rf"\b{_THING}\b|backlog")
_NOT_A_REQUIREMENT = re.compile(
    r"info(?:rmation(?:al)?|rmative)?|notes?|comments?|remarks?|text|prose|description|explanation|figure|picture"
    r"|image|table|example|definition|justification|rationale|placeholder|caption|test ?case|bug|defect|(?:sub ?)?task"
)
_HEADING = re.compile(r"(?:sub ?)?(?:head(?:ing|er|line)|title|section|chapter|folder)(?: \d)?|überschrift")
_RETIRED = re.compile(r"deleted|obsoleted?|deprecated|retired|withdrawn|removed|superseded|cancell?ed")


@lru_cache(maxsize=4096)
def normal(name: str) -> str:
    """Lower-case words without punctuation: "ReqID" and "req_id" are both "req id"."""
    name = re.sub(r"(?i)^custom field \((.*)\)$", r"\1", name[:200]).replace("ReqIF", "reqif")
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+°?|#", name.lower()))


def field_of(name: str) -> tuple[ColumnRole | None, float]:
    if not name or len(name) > 80:
        return None, 0.0
    field = _field_of(normal(name))
    bare = name.partition("(")[0]  # "Requirement (owner's wording)", "Priority (1-3)"
    if field[0] in (None, ColumnRole.OTHER) and bare != name and (plain := _field_of(normal(bare)))[0]:
        return plain[0], plain[1] - 0.2
    return field


@lru_cache(maxsize=4096)
def _field_of(words: str) -> tuple[ColumnRole | None, float]:
    if words.count(" ") < 8 and (words == "shall statement" or not obliges(words)):
        for pattern, field, weight in _FIELDS:
            if pattern.fullmatch(words):
                return field, weight
    return None, 0.0


def mentions_requirements(name: str) -> bool:
    return bool(_NAMES_THING.search(normal(name)))


def is_heading_type(value: str) -> bool:
    return bool(_HEADING.fullmatch(normal(value)))


def is_other_type(value: str) -> bool:
    return bool(_NOT_A_REQUIREMENT.fullmatch(normal(value)))


def is_note_type(value: str) -> bool:
    """A type that labels its row as a note. Others, such as "Text" or "Definition", are given to obligations too."""
    return normal(value) in ("note", "comment", "remark", "example", "justification", "rationale")


def is_retired_status(value: str) -> bool:
    return bool(_RETIRED.fullmatch(normal(value)))


def split_field(text: Text) -> tuple[str, ColumnRole | None, Text]:
    """A line such as "Priority: High", as its name, its kind and its value."""
    found = _FIELD.match(text.value)
    field = field_of(found[1])[0] if found else None
    if found and field and found[1].count(" ") < (2 if field is ColumnRole.OTHER else 4):
        return found[1], field, text.cut(found.end())
    return "", None, text
