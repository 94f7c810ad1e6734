"""The CSS rules of a page, through which Google Docs and others say what is struck, raised or bold."""

import re
from collections.abc import Mapping

_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->", re.S)
_SIMPLE_SELECTOR = re.compile(r"\w*(?:\.[\w-]+)?")
# Not what hides: a class hides tabs and folded sections too, whose text a reader can open.
_PROPERTIES = ("text-decoration", "vertical-align", "position", "top", "font-family", "font-weight")
_LONGEST_RULE = 1000


class StyleSheet:
    def __init__(self) -> None:
        self.unread: list[str] = []  # pieces of CSS
        self._rules: dict[str, str] = {}

    def read(self) -> None:
        css, self.unread = _COMMENT.sub("", "".join(self.unread)), []
        for rule in css.split("}"):
            selectors, _, body = rule.rpartition("{")
            kept = ";".join(each for each in body.split(";") if each.strip().lower().startswith(_PROPERTIES))
            for selector in map(str.strip, selectors.rpartition(";")[2].lower().split(",")):
                if kept and _SIMPLE_SELECTOR.fullmatch(selector):
                    self._rules[selector] = f"{self._rules.get(selector, '')};{kept}"[-_LONGEST_RULE:]

    def declarations(self, tag: str, attributes: Mapping[str, str]) -> str:
        if not self._rules:
            return ""
        classes = attributes.get("class", "").lower().split()
        selectors = (tag, *(f"{element}.{name}" for element in ("", tag) for name in classes))
        return "".join(self._rules.get(selector, "") for selector in selectors)
