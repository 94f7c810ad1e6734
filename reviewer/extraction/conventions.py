"""How a document writes its ids and its obligations: the usual ways, and those that the analyst has pointed at."""

import re

from reviewer.formats.reading import labels, wording
from reviewer.formats.reading.labels import IdLabel, LabelKind
from reviewer.formats.reading.names import ColumnRole, split_field
from reviewer.formats.reading.text import NO_TEXT, Text
from reviewer.model.specification import ImportChoices

_NEVER = "(?!)"


class Conventions:
    def __init__(self, choices: ImportChoices) -> None:
        words = (r"\s+".join(map(re.escape, word.split())) for word in choices.obligation_words if word.strip())
        self._own_words = re.compile(rf"(?<!\w)(?:{'|'.join(words) or _NEVER})(?!\w)", re.I)
        examples = (bare for example in choices.id_examples if (bare := example.strip().strip("[]()<>{}:").rstrip(".")))
        taught = "|".join(map(_shape_of, examples)) or _NEVER
        self.taught = re.compile(rf"(?<![\w.-])[\[(<{{]{{0,2}}({taught})(?![\w-]|\.\w)[\])>}}]{{0,2}}")
        self._is_taught, self._has_words = bool(choices.id_examples), bool(choices.obligation_words)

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
        if self._is_taught and (found := self._split_taught(text)):
            return found
        label, rest = labels.split_label(text)
        is_bullet = label.kind is LabelKind.BULLET
        if LabelKind.NONE < label.kind < LabelKind.NAME:
            label, rest = labels.split_label(rest)
        if label.kind is LabelKind.NAME and (rest.value or not is_bullet):  # a list of bare ids refers to others
            return label, rest
        _, field, value = split_field(text)
        if field is ColumnRole.ID and labels.is_id(value.value):
            return IdLabel(LabelKind.NAME, value.value, True), NO_TEXT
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
            if last[0][0] != last[0][1] or before.value.endswith("."):  # else the sentence cites it
                return IdLabel(LabelKind.NAME, last[0][1], True, True), labels.split_label(before, names=False)[1]
        return None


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
