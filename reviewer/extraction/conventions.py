"""How a document writes its ids and its obligations: the usual ways, and those that the analyst has pointed at."""

import re
from collections import defaultdict
from collections.abc import Sequence

from reviewer.formats.reading import labels, wording
from reviewer.formats.reading.labels import IdLabel, LabelKind
from reviewer.formats.reading.names import ColumnRole, split_field
from reviewer.formats.reading.text import NO_TEXT, Text
from reviewer.model.specification import ImportChoices

_NEVER = "(?!)"
_COUNTED = r"([A-Za-z§#][^\s:()\[\]]{0,25}(?: {1,2}[^\s:()\[\]]{1,25}){0,3}?(?<=\d))"
_SET_OFF = re.compile(rf"^[\[(]?{_COUNTED}(?:[\])]|:|\t| [-–—] |$)|[\[(]{_COUNTED}[\])]\.?$")
_BEFORE_SENTENCE = re.compile(
    r"\[?((?:[A-Z][\w.]{0,12} ){0,3}\w[\w./()-]{0,40}(?<!\.))\]?:?\s+(?:The|An?|Each|Every|All|It|If|When|While) "
)
_ANY_CODE = r"\w+(?:[-_./]\w+)+(?=\]?:?\s+[A-Z]|$)"  # where they are too many to list
_SERIES, _MOST_SCHEMES, _MOST_CODES = 3, 20, 2000


class Conventions:
    def __init__(self, choices: ImportChoices, learned: Sequence[str] = ()) -> None:
        """`learned` are patterns of ids, from `learned_schemes`."""
        words = (r"\s+".join(map(re.escape, word.split())) for word in choices.obligation_words if word.strip())
        self._own_words = re.compile(rf"(?<!\w)(?:{'|'.join(words) or _NEVER})(?!\w)", re.I)
        examples = (bare for example in choices.id_examples if (bare := example.strip().strip("[]()<>{}:").rstrip(".")))
        taught = "|".join((*map(_shape_of, examples), *learned)) or _NEVER
        self.taught = re.compile(rf"(?<![\w.-])[\[(<{{]{{0,2}}({taught})(?![\w-]|\.\w)[\])>}}]{{0,2}}")
        self._is_taught, self._has_words = taught != _NEVER, bool(choices.obligation_words)

    def modal(self, text: str) -> tuple[str, bool]:
        """The text's strongest modal, and whether it reads as a requirement on its own."""
        if self._has_words and " " in text and self._own_words.search(text):
            return "shall", True
        modal = wording.modal_of(text)
        return modal, modal in ("shall", "must") or wording.is_statement(text)

    def is_taught(self, value: str) -> bool:
        return self._is_taught and bool(self.taught.fullmatch(value))

    def is_id(self, value: str) -> bool:
        return labels.is_id(value) or self.is_taught(value)

    def split_name(self, text: Text) -> tuple[IdLabel, Text]:
        """A typed id: before or after the text, perhaps behind a number or a bullet, or as the value of a field."""
        if self._is_taught and (taught := self._split_taught(text)):
            return taught
        _, field, value = split_field(text)
        if field is ColumnRole.ID and labels.is_id(name := value.value.rstrip(" |;,")):
            return IdLabel(LabelKind.NAME, name, True), NO_TEXT
        label, rest = labels.split_label(text)
        is_bullet = label.kind is LabelKind.BULLET
        if LabelKind.NONE < label.kind < LabelKind.NAME:
            label, rest = labels.split_label(rest)
        if label.kind is LabelKind.NAME and (rest.value or not is_bullet):  # a list of bare ids refers to others
            return label, rest
        if field in (ColumnRole.ID, ColumnRole.TEXT) and (found := labels.split_label(value))[0].kind is LabelKind.NAME:
            return found
        label, rest = labels.split_last_name(text)
        return (label, labels.split_label(rest, names=False)[1]) if label.kind else (label, text)

    def _split_taught(self, text: Text) -> tuple[IdLabel, Text] | None:
        for rest in (text, labels.split_label(text, names=False)[1], split_field(text)[2]):
            if found := self.taught.match(rest.value):
                start = len(rest.value) - len(rest.value[found.end() :].lstrip(" \t\n:.|–—-"))
                return IdLabel(LabelKind.NAME, found[1], True), rest.cut(start)
        last = [*self.taught.finditer(text.value, max(0, len(text.value) - 120))][-1:]
        if last and not text.value[last[0].end() :].strip(". "):
            before = text.cut(0, last[0].start()).stripped()
            is_set_off = last[0][0] != last[0][1] or before.value.endswith(".") or wording.is_title(before.value)
            if is_set_off:  # else the sentence cites it
                return IdLabel(LabelKind.NAME, last[0][1], True, True), labels.split_label(before, names=False)[1]
        return None


def learned_schemes(paragraphs: list[str]) -> list[str]:
    """Ids of no known form: a few words that stay the same, and a number that does not, set off from statements."""
    found: dict[str, list[tuple[str, bool]]] = defaultdict(list)
    for at, text in enumerate(paragraphs):
        match = _SET_OFF.match(text) or (
            text[-2:].strip(".").endswith((")", "]")) and _SET_OFF.search(text, len(text) - 80)
        )
        if (
            match
            and not labels.split_label(Text(text[:200]))[0].kind
            and labels.may_be_name(name := match[1] or match[2])
        ):
            # A line over several statements is their heading.
            first, *others = [*map(wording.modal_of, paragraphs[at + 1 : at + 3] if match[0] == text else [text]), ""]
            states = bool(first) and not any(others)
            found[_with_any_numbers(name)].append((name, states))
    return [
        pattern
        for pattern, ids in found.items()
        if len(dict(ids)) >= max(_SERIES, 0.7 * len(ids)) and 2 * sum(states for _, states in ids) > len(ids)
    ][:_MOST_SCHEMES] + _codes_before_sentences(paragraphs)


def _codes_before_sentences(paragraphs: list[str]) -> list[str]:
    """Nothing sets off "KSK FUN 7" or "sale-receipt", but a capital "The" after it shows where the sentence starts."""
    found = (match[1] for text in paragraphs if (match := _BEFORE_SENTENCE.match(text)) and _is_unlabelled(text))
    codes = {code for code in found if _is_code(code.split()[-1]) and labels.may_be_name(code.upper())}
    patterns = sorted(set(map(_with_any_numbers, codes)), reverse=True)
    return [] if len(codes) < _SERIES else patterns if len(patterns) <= _MOST_CODES else [_ANY_CODE]


def _is_unlabelled(text: str) -> bool:
    return not labels.split_label(Text(text[:200]))[0].kind and bool(wording.modal_of(text))


def _is_code(word: str) -> bool:
    return any(map(str.isdigit, word)) or labels.is_code(word)


def _with_any_numbers(name: str) -> str:
    return r"\d+".join(" *".join(map(re.escape, part.split(" "))) for part in re.split(r"\d+", name))


def _shape_of(example: str) -> str:
    """Any digits for its digits and any capitals for its capitals. Its words count only where it has a number."""
    has_number = any(map(str.isdigit, example))
    parts = []
    for part in re.findall(r"\d+(?:\.\d+)*|[^\W\d_]+|\s+|.", example):
        if part[0].isdigit():
            parts.append(r"\d+(?:\.\d+)+" if "." in part else r"\d+(?:\.\d+)*")
        elif part.isalpha() and part.isupper():
            parts.append("[A-Z]+")
        elif part.isalpha():
            is_fixed = len(part) > 1 and (has_number or part == example)
            parts.append(f"(?i:{re.escape(part)})" if is_fixed else r"[^\W\d_]+")
        else:
            parts.append(" ?" if part.isspace() else re.escape(part))
    return "".join(parts) + "[a-z]?" * has_number
