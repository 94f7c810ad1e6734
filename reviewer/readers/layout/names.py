"""What the names of columns, fields, sections and row types say about their content."""

import re
from enum import Enum, auto
from functools import lru_cache

from reviewer.readers.layout.wording import obliges


class Field(Enum):
    ID = auto()
    TEXT = auto()
    TITLE = auto()
    FLOW = auto()  # the parts of a use case or story, which are checked with its description
    RATIONALE = auto()
    SECTION = auto()
    TYPE = auto()
    STATUS = auto()
    OTHER = auto()


_THING = r"(?:req(?:uirement|mt|t|s)?s?|rqmts?|anforderung(?:en|s)?|exigences?|requisitos?|(?:user )?stor(?:y|ies)|use ?case|uc|n?fr)"
_NUMBER = r"(?:id|ids|identifier|identification|#|no|nr|num|number|key|ref|reference|tag|code|index|uid|puid|label)"
_WORDS = r"(?:text|statements?|descriptions?|desc|descr|specifications?|details?|wording|definition|content|body|beschreibung)"
_FOREIGN = (
    r"\b(?:test|tests|tc|parent|child|children|source|origin|links?|linked|trace[sd]?|traceability|related|depend\w*|epic|design"
    r"|verif\w* (?:method|id|criteri\w+)|comments?|notes?|remarks?|response|answer|vendor|supplier|change|defect|project|sprint"
    r"|version|revision|release|page|risk|old|previous|original|derived|satisf\w+|evidence|owner|author|status|type|priority)\b"
)
# The first that fits the whole name decides. The weight ranks rivals for the id and the text.
_FIELDS = tuple(
    (re.compile(pattern), field, weight)
    for pattern, field, weight in (
        (r".*\b(?:rationale?|justification)\b.*|rat|reason|motivation|why", Field.RATIONALE, 0.0),
        (
            r"(?:(?:main|basic|normal|alternat\w+|exception\w*|success) )+(?:flows?|scenarios?|courses?|paths?)(?: of events)?"
            r"|flow of events|steps|scenario|extensions|exceptions|(?:pre|post) ?conditions?|trigger|acceptance criteria",
            Field.FLOW,
            0.0,
        ),
        (rf"(?:(?:{_THING}|object|item|issue|work item|artifact|row|reqif) )?(?:type|kind|class)", Field.TYPE, 0.0),
        (rf"(?:(?:{_THING}|object|item) )?(?:status|state)", Field.STATUS, 0.0),
        (
            r"(?:sub ?)?(?:section|chapter)(?: name| title)?|(?:object )?heading|(?:reqif )?chapter ?name",
            Field.SECTION,
            0.0,
        ),
        (rf".*{_FOREIGN}.*", Field.OTHER, 0.0),
        (rf"(?:{_THING} ?|unique |object )?(?:id|identifier)|uid|puid|(?:issue )?key|reqif foreign ?id", Field.ID, 3.0),
        (rf"(?:.* )?{_THING}(?: \w+)? ?{_NUMBER}(?: .*)?|{_NUMBER} {_THING}", Field.ID, 2.7),
        (r".*\b(?:id|identifier)\b.*|absolute number", Field.ID, 2.0),
        (rf"(?:\w+ )?{_NUMBER}|s ?/? ?no?|item|clause|para(?:graph)?|n°", Field.ID, 1.5),
        (rf"(?:.* )?{_THING} (?:name|title|summary)|name|title|summary|feature|reqif name|long name", Field.TITLE, 0.5),
        (
            rf"(?:.* )?{_THING}(?: {_WORDS})*(?: optional)?|(?:object|primary|reqif|plain) ?text|shall statement",
            Field.TEXT,
            2.0,
        ),
        (rf".*\b{_THING}\b.*\b{_WORDS}\b.*|.*\b{_WORDS} of\b.*\b{_THING}", Field.TEXT, 1.7),
        (
            rf"(?:\w+ ){{0,2}}{_WORDS}|function(?:ality)?|capability|need|criteri(?:a|on)|control|goal|rule",
            Field.TEXT,
            1.2,
        ),
        (
            r".*\b(?:date|level|category|module|component|verification|method|importance|criticality|actors?|term|acronym|value"
            r"|unit|dep|stakeholders?|fit criterion|inputs?|outputs?|processing|compliance|allocation|estimate|points|area)\b.*",
            Field.OTHER,
            0.0,
        ),
    )
)
_NAMES_THING = re.compile(rf"\b{_THING}\b")
_APART = re.compile(
    r"(?:(?:document|revision|change|version|modification|amendment)s? ?(?:history|log|record|control|sheet)|record of changes"
    r"|revisions|history|(?:table of )?contents|toc|list of (?:tables|figures)|index|cover(?: page| sheet)?|legend|read ?me"
    r"|instructions|approvals?|.*\bsignatures?|copyright.*|licen[sc]e agreement|legal notices?|disclaimer|foreword|preface"
    r"|(?:(?:normative|informative|applicable|reference[d]?|related) )?(?:references|documents)|bibliography|glossary.*"
    r"|(?:(?:terms?|definitions|acronyms|abbreviations|abbreviated terms|symbols|and|of) ?)+|(?:\w+ )?(?:conventions|terminology)"
    r"|what ever happened.*|(?:deleted|retired|removed|obsolete|withdrawn|deprecated|out of scope)(?: requirements| items)?)"
)
_INTRODUCTION = re.compile(
    r"introduction|(?:document )?(?:purpose|scope|overview)(?: (?:and scope|of (?:this|the) document))?|background|abstract"
    r"|executive summary|intended audience.*|about this document|how to (?:read|use|write).*"
)
_NOT_A_REQUIREMENT = re.compile(
    r"info(?:rmation(?:al)?|rmative)?|notes?|comments?|remarks?|text|prose|description|explanation|figure|picture|image|table"
    r"|example|definition|justification|rationale|placeholder|caption|test ?case|test|bug|defect|sub ?task"
)
_HEADING = re.compile(r"(?:sub ?)?(?:head(?:ing|er|line)|title|section|chapter|folder)(?: \d)?|überschrift")
_RETIRED = re.compile(r"deleted|obsoleted?|deprecated|retired|withdrawn|removed|superseded|cancell?ed")


@lru_cache(maxsize=4096)
def normal(name: str) -> str:
    """Lower-case words without punctuation: "ReqID" and "req_id" are both "req id"."""
    name = re.sub(r"(?i)^custom field \((.*)\)$", r"\1", name[:200]).replace("ReqIF", "reqif")
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+°?|#", name.lower()))


def field_of(name: str) -> tuple[Field | None, float]:
    if not name or len(name) > 80:
        return None, 0.0
    return _field_of(normal(name))


@lru_cache(maxsize=4096)
def _field_of(words: str) -> tuple[Field | None, float]:
    if words.count(" ") < 8 and (words == "shall statement" or not obliges(words)):
        for pattern, field, weight in _FIELDS:
            if pattern.fullmatch(words):
                return field, weight
    return None, 0.0


def mentions_requirements(name: str) -> bool:
    return bool(_NAMES_THING.search(normal(name))) or "backlog" in name.lower()


def _title(name: str) -> str:
    return re.sub(r"^(?:(?:appendix|annex|attachment) \w |[\d ]+ )", "", normal(name))


def is_apparatus(title: str) -> bool:
    """A section or sheet that is about the document: its history, contents, glossary or retired items."""
    return len(title) < 80 and bool(_APART.fullmatch(_title(title)))


def is_introduction(title: str) -> bool:
    return bool(_INTRODUCTION.fullmatch(_title(title)))


def is_heading_type(value: str) -> bool:
    return bool(_HEADING.fullmatch(normal(value)))


def is_other_type(value: str) -> bool:
    return bool(_NOT_A_REQUIREMENT.fullmatch(normal(value)))


def is_retired_status(value: str) -> bool:
    return bool(_RETIRED.fullmatch(normal(value)))


def is_retired_title(title: str) -> bool:
    return bool(_RETIRED.match(_title(title)))
