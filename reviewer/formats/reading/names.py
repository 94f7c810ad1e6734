"""What the names of columns and fields, and the values of type and status columns, say about their content."""

import re
from enum import IntEnum, auto
from functools import cache, lru_cache

from reviewer.formats.reading import vocabulary
from reviewer.formats.reading.text import Text
from reviewer.formats.reading.wording import obliges


class ColumnRole(IntEnum):  # which hashes faster than an Enum, once for each cell
    ID = auto()
    TEXT = auto()
    TITLE = auto()
    FLOW = auto()  # the parts of a use case or story, which are checked with its description
    RATIONALE = auto()
    NOTE = auto()
    LINK = auto()  # to another requirement, a test or a source
    SECTION = auto()
    TYPE = auto()
    FLAG = auto()  # "Is requirement": yes or no
    STATUS = auto()
    OTHER = auto()


LABEL = re.compile(r"([A-Za-z][\w /#-]{0,30}?)[ \t]*[:\t](?!//)\s*")
_LOOSE_LABEL = re.compile(r"([A-Z][a-z]{3,12})(?:\.| [-–—]) +(?=[A-Z])")  # as a run-in title has it too
_LOOSELY_MATCHED = (ColumnRole.OTHER, ColumnRole.NOTE, ColumnRole.LINK)  # by one word anywhere in the name


@lru_cache(maxsize=4096)
def normal(name: str) -> str:
    """Lower-case words without punctuation: "ReqID" and "req_id" are both "req id"."""
    name = re.sub(r"(?i)^custom field \((.*)\)$", r"\1", name[:200]).replace("ReqIF", "reqif")
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+°?|#", name.lower()))


@lru_cache(maxsize=4096)
def is_in(word_list: str, name: str) -> bool:
    return bool(vocabulary.pattern(word_list).fullmatch(normal(name)))


def mentions_requirements(name: str) -> bool:
    return is_in("mentions_requirements", name)


def describe_flow(fields: list[str]) -> bool:
    """The fields of one use case, or of one function with its inputs and outputs."""
    flows = [name for name in fields if field_of(name)[0] is ColumnRole.FLOW]
    return len(flows) == len(set(flows)) > 1


@lru_cache(maxsize=4096)
def field_of(name: str) -> tuple[ColumnRole | None, float]:
    if not name or len(name) > 80:
        return None, 0.0
    field = _field_of(normal(name))
    bare = name.partition("(")[0]  # "Requirement (owner's wording)", "Priority (1-3)"
    if field[0] in (None, *_LOOSELY_MATCHED) and bare != name and (plain := _field_of(normal(bare)))[0]:
        return plain[0], plain[1] - 0.2
    return field


@cache
def _fields() -> list[tuple[re.Pattern[str], ColumnRole, float]]:
    fields = vocabulary.words()["names"]["fields"]
    return [(re.compile(vocabulary.expanded(name)), ColumnRole[role], weight) for role, weight, name in fields]


def _field_of(words: str) -> tuple[ColumnRole | None, float]:
    if words.count(" ") < 8 and (words == "shall statement" or not obliges(words)):
        for pattern, field, weight in _fields():
            if pattern.fullmatch(words):
                return field, weight
    return None, 0.0


def label_of(name: str) -> ColumnRole | None:
    """In running text, where a longer phrase that only has a field's word in it is a title."""
    field = field_of(name)[0]
    return field if name.count(" ") < (2 if field in _LOOSELY_MATCHED else 4) else None


def split_field(text: Text) -> tuple[str, ColumnRole | None, Text]:
    """A line such as "Priority: High", as its name, its kind and its value."""
    found = LABEL.match(text.value)
    if found and (field := label_of(found[1])):
        return found[1], field, text.cut(found.end())
    found = _LOOSE_LABEL.match(text.value)
    if found and (field := label_of(found[1])) in (ColumnRole.TEXT, ColumnRole.NOTE, ColumnRole.RATIONALE):
        return found[1], field, text.cut(found.end())
    return "", None, text
