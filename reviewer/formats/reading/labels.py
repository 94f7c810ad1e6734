"""The ids, numbers and bullets that authors type beside their text."""

import re
from enum import IntEnum
from typing import NamedTuple

from reviewer.formats.reading.blocks import BULLET
from reviewer.formats.reading.text import Text
from reviewer.formats.reading.wording import modal_of


class LabelKind(IntEnum):
    NONE = 0
    BULLET = 1
    LETTER = 2  # a) or (iv), and also (1)
    NUMBER = 3  # 7 or 3.2.1
    NAME = 4  # REQ-7


class IdLabel(NamedTuple):
    kind: LabelKind = LabelKind.NONE
    value: str = ""
    marked: bool = False  # set off by brackets or punctuation, so hardly a word of the sentence
    trailing: bool = False


_SPELLED = (
    r"(?i:(?:(?:non-?)?functional |business |user |system |software )?(?:requirement|req\.?|use case|story|rule))"
)
_SPACED = (
    r"(?:(?:REQ|RQ|N?FR|UC|US|[BSU]R|SRS|R) #?|[A-Z]{2,6}(?:[-_] ?[A-Z][A-Z0-9]{1,7}){1,3} "
    r"|[A-Z]{2,6}(?: [-–]\s?|-\s|_ {0,3}[A-Za-z]{1,20}(?: [A-Za-z]{1,20})? {0,3}_ ?))"
)
_NAME = (
    rf"(?:{_SPELLED} ?#?|{_SPACED})\d{{1,6}}(?:[._-]\d{{1,4}}){{0,6}}[a-z]?"
    r"|(?:[A-Za-z][A-Za-z0-9&]{0,24}[-_.–#/]){0,6}(?:[a-z]?[A-Z][A-Za-z]{0,11})?(?<=[-_.–#/A-Za-z])\d{1,8}[A-Za-z]?"
    r"(?:[-_.][A-Z]{0,6}\d{1,8}[a-z]?){0,6}(?:\.[a-z]\b)?"
)
_BRACKETED = rf"[\[({{<] ?({_NAME}) ?[\])}}>]"
_GAP = r"[ \t]*(?:—\s*|(?:[:.)\]|]|[-–]{1,2}(?=\s))?(?:\s+|$))"
_NAME_FIRST = re.compile(rf"(?:{_SPELLED}(?: I[Dd])?:? (?=[\[A-Z]))?(?:{_BRACKETED}[:.]?\s*|\[?({_NAME})({_GAP}|:))")
# Rarer schemes, believed only before a capital: /F10/, [SYS.LOGIN], Order.Place, CCS 001, 0120, GUI Req 2, req~fan~1.
_WORDS = r"[A-Z][A-Za-z]{1,20}(?:[._-][A-Z][A-Za-z0-9]{1,20}){1,6}"
_DOTTED = r"[A-Z][A-Za-z]{1,20}(?:\.[a-z]{0,20}[A-Z][A-Za-z0-9]{1,30}){1,6}"
_RARE_NAME_FIRST = re.compile(
    rf"(?:(/[A-Z]{{1,4}}\d{{1,5}}W?/)|\[({_WORDS})\]|({_WORDS}(?=[:\t])|{_DOTTED})"
    rf"|([A-Z]{{2,6}} \d{{2,5}}(?:\.\d+)*|0\d{{2,5}})"
    rf"|((?:[A-Z][\w-]+ ){{1,3}}Req\.? ?\d{{1,4}})(?=:)|`?([a-z]+~[\w.-]+~\d+)`?$){_GAP}(?=[A-Z]|$)"
)
_NAME_LAST = re.compile(rf"\s*(?:{_BRACKETED}|\[({_NAME})|(?<=[\w)%”]\.\s)#?({_NAME})\]?)\.?$")
_NAME_AMONG_FIELDS = re.compile(rf"[\[(](?:Req\.? )?ID ?[:#] ?({_NAME})([,;][^()\[\]]*)?[\])]\.?$")
_MAY_END_NAME = re.compile(r"[\d\])}>]")
NAME_IN_BRACKETS = re.compile(_BRACKETED)
_NUMBER_FIRST = re.compile(
    r"((?:[A-Z]\.)?\d{1,3}(?:\.\d{1,4}){1,9}(?:[ivx]{2,4}|\.?[a-z]|\([a-z]\)|-\d{1,3})?)"
    # A long number may leave no room for the space.
    r"(?:[.):]?(?:\s+|$)|\.(?=[A-Z*“][^.\d])|(?=[A-Z][a-z]{2,}\b|(?:I[tfn]|An) ))"
    r"|(\d{1,4})(?:[.)]\s+|\t\s*)"
)
_LETTER_FIRST = re.compile(r"(\(?(?:[a-zA-Z]|[ivx]{2,4})\)|(?:[a-zA-Z]|[ivx]{2,4})\.|\(\d{1,3}\))\s+")
_BULLET_FIRST = re.compile(r"[•·▪◦●○■□➢►‣⁃✓☐☒\ue000-\uf8ff]\s*|[-–—−*+]\s+|o\s+(?=[A-Z])")
_UNIT = re.compile(r"[%°]|(?:[kMGTmµnc]?(?:Hz|B|W|V|s|m|g|l|bps|bit)|sec|min|(?:second|minute|hour|time|inche?)s?)\b")
_NOT_A_FAMILY = re.compile(
    r"(?:table|figure|fig|section|chapter|appendix|annex|page|note|step|phase|stage|option|case|level|version|ref|tb[dcrs]|tc"
    r"|iso|iec|ieee|rfc|mil|din|ansi|nist|fips|astm|ipv|utf|sha|aes|covid)(?![a-z])"
    r"|[ar]d-?\d\d?$|rs-?(?:232|422|485)|do-?(?:160|178|254)|en ?\d{4}",  # cited documents and standards
    re.I,
)
# Before an obligation these are no test cases or cited documents, but stand for "thermal control" and the like.
_ALSO_A_FAMILY = re.compile(r"(?:TC|[AR]D|REF)(?![A-Za-z])")
_REQUIREMENT_FAMILY = re.compile(
    r"(?<![a-z])(?:req[a-z]*|rq|n?fr?|n?freq|r[fn]|uc|us|[bsu]rs?|s[ys]+r?|swr|r|use case|user story|story)(?![a-z])",
    re.I,
)
_ID = re.compile(
    r"(?=.*\d)[\[(#]?[\w/][\w.\-–/:#&()\[\]*~]{0,60}|[\w:.]*(?:/[\w.-]+){2,}|[A-Z]{2,}(?:[-_.][A-Za-z]+)+"
    rf"|[A-Za-z.]{{1,12}}(?: [A-Za-z]{{1,8}})? ?[-#]? ?\d[\w.-]*|{_DOTTED}|{_SPACED}\d[\d.]*"
)
_CODE = re.compile(r"\w+(?:[-_./]\w+)+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?/\d\d?/\d{2,4}|\d\d?[.-]\w\w\w?[.-](?:19|20)\d\d")
_FAMILY_END = re.compile(r"[-_.–#/~\d]")
_DIGITS = re.compile(r"\d+")


def split_label(text: Text, *, names: bool = True) -> tuple[IdLabel, Text]:
    """What stands before the text, and the text without it."""
    value = text.value
    if names and (found := _NAME_FIRST.match(value)):
        name, rest = found[1] or found[2], value[found.end() :]
        marked = bool(found[1] or found[3].strip(" "))
        is_name = may_be_name(name) or (_ALSO_A_FAMILY.match(name) and rest[:1].isupper() and modal_of(rest))
        if is_name and (marked or not rest[:1].islower()):
            return IdLabel(LabelKind.NAME, name, marked), text.cut(found.end())
    if names and (found := _RARE_NAME_FIRST.match(value)) and may_be_name(name := found[found.lastindex or 0]):
        return IdLabel(LabelKind.NAME, name), text.cut(found.end())
    if (found := _NUMBER_FIRST.match(value)) and not (
        found[0].count(".") == 1 and found[1] and _UNIT.match(value, found.end())
    ):
        return IdLabel(LabelKind.NUMBER, found[1] or found[2]), text.cut(found.end())
    if found := _LETTER_FIRST.match(value):
        return IdLabel(LabelKind.LETTER, found[1]), text.cut(found.end())
    if found := _BULLET_FIRST.match(value):
        return IdLabel(LabelKind.BULLET, BULLET), text.cut(found.end())
    return IdLabel(), text


def split_last_name(text: Text) -> tuple[IdLabel, Text]:
    """An id after the text. Where other fields share its brackets, they all stay in the text."""
    if not _MAY_END_NAME.search(text.value[-3:]):  # for speed
        return IdLabel(), text
    if found := _NAME_AMONG_FIELDS.search(text.value, max(1, len(text.value) - 120)):
        rest = text if found[2] else text.cut(0, found.start()).stripped()
        return IdLabel(LabelKind.NAME, found[1], marked=True, trailing=True), rest
    found = _NAME_LAST.search(text.value, max(1, len(text.value) - 80))
    if found and may_be_name(name := found[found.lastindex or 0]):
        return IdLabel(LabelKind.NAME, name, marked=True, trailing=True), text.cut(0, found.start())
    return IdLabel(), text


def automatic_label(number: str) -> IdLabel:
    """What kind of label a computed number is."""
    if not any(map(str.isalnum, number)):
        return IdLabel(LabelKind.BULLET, BULLET) if number else IdLabel()
    bare = number.strip(" .:)([]-–")
    if re.fullmatch(r"[a-zA-Z]|[ivxIVX]{1,5}", bare) or re.fullmatch(r"\(\d+\)", number):
        return IdLabel(LabelKind.LETTER, number)
    return IdLabel(
        LabelKind.NAME
        if bare[:1].isalpha() and may_be_name(bare) and any(map(str.isdigit, bare))
        else LabelKind.NUMBER,
        bare,
        True,
    )


def may_be_name(name: str) -> bool:
    is_word = name.islower() and not re.match(r"req|[a-z]+\d*[-_]\d{2}|[a-z]+~", name)
    return not (is_word or re.match(r"[A-Z]\.\d", name) or _NOT_A_FAMILY.match(name))


def family(name: str) -> str:
    """What ids of one scheme share: their first letters."""
    return _FAMILY_END.split(name.lstrip("/"), maxsplit=1)[0].strip().upper()


def names_requirements(name: str) -> bool:
    """Whether the id itself says that it labels a requirement: REQ-1, FR2, UC-3."""
    return bool(_REQUIREMENT_FAMILY.search(name))


def names_use_case(name: str) -> bool:
    return family(name) in ("UC", "USE CASE")


def is_id(value: str) -> bool:
    return len(value) <= 120 and bool(_ID.fullmatch(value)) and not _DATE.fullmatch(value)


def is_code(value: str) -> bool:
    """Joined words such as "sale-receipt", which are an id only where their place says so."""
    return bool(_CODE.fullmatch(value))


def shape(value: str) -> str:
    return _DIGITS.sub("9", value)


def look(name: str) -> str:
    """The shape, where there are digits. Without any, all ids would differ, so their words give way too."""
    return shape(name) if _DIGITS.search(name) else re.sub(r"[^\W_]+", "A", name)


def extends(child: str, parent: str) -> bool:
    """Whether the one id stands under the other: 2.6.1 under 2.6, REQ-4a under REQ-4, 1.1 under 1.0."""
    parent = parent.rstrip(".").removesuffix(".0")
    if not parent or not child.startswith(parent):
        return False
    rest = child[len(parent) :].rstrip(".")
    return bool(rest) and rest != ".0" and (not rest[0].isalnum() or (rest[0].islower() and parent[-1].isdigit()))
