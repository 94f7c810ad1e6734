"""The CSS rules of a page, through which Google Docs and others say what is struck, raised or bold."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->", re.S)
_NAME = re.compile(r"[.#]?[\w-]+|\[[\w-]+(?:=[^\]]*)?\]")
_STEP = re.compile(rf"(>?)\s*((?>\*|{_NAME.pattern})++)\s*")
_SELECTOR = re.compile(rf"(?:{_STEP.pattern}){{1,8}}+")  # pseudo-classes and siblings are not followed
# Not what hides: a class hides tabs and folded sections too, whose text a reader can open.
_PROPERTIES = ("text-decoration", "vertical-align", "position", "top", "font-family", "font-weight")
_LONGEST_RULE = 1000
_MOST_RULES = 50  # that end in the same name

Names = frozenset[str]  # an element's tag, classes, id and attributes, each as a selector writes it


class _Rule(NamedTuple):
    rank: tuple[int, ...]  # its specificity, then its place
    steps: list[tuple[bool, Names]]  # each with whether it must be a child of the one before
    declarations: str


@lru_cache(maxsize=256)
def names_of(tag: str, *pairs: tuple[str, str]) -> Names:
    attributes = dict(pairs)
    classes = (f".{name}" for name in attributes.get("class", "").split())
    others = (form for name, value in attributes.items() for form in (f"[{name}]", f"[{name}={value}]"))
    return frozenset(map(str.lower, (tag, f"#{attributes.get('id', '')}", *classes, *others)))


class StyleSheet:
    def __init__(self) -> None:
        self.unread: list[str] = []  # pieces of CSS
        self._rules: dict[str, list[_Rule]] = defaultdict(list)  # by one name of the last step
        self._count = 0
        self.declarations = lru_cache(maxsize=256)(self._declarations)  # a page repeats a few paths

    def read(self) -> None:
        self.declarations.cache_clear()
        css, self.unread = _COMMENT.sub("", "".join(self.unread)), []
        for rule in css.split("}"):
            selectors, _, body = rule.rpartition("{")
            kept = ";".join(each for each in body.split(";") if each.strip().lower().startswith(_PROPERTIES))
            for selector in map(str.strip, re.sub("[\"']", "", selectors.rpartition(";")[2]).lower().split(",")):
                if kept and _SELECTOR.fullmatch(selector):
                    self._add(selector, kept[-_LONGEST_RULE:])

    def _declarations(self, path: tuple[Names, ...]) -> str:
        """For the last of the open elements, the winning ones last."""
        rules = (rule for name in path[-1] for rule in self._rules.get(name, ()))
        fitting = sorted(rule for rule in rules if _fits(rule, path))
        return ";".join(rule.declarations for rule in fitting)

    def _add(self, selector: str, declarations: str) -> None:
        steps = [(bool(child), frozenset(_NAME.findall(step))) for child, step in _STEP.findall(selector)]
        marks = [name[0] for _, names in steps for name in names]
        self._count += 1
        rank = (marks.count("#"), marks.count(".") + marks.count("["), len(marks), self._count)
        rules = self._rules[min(steps[-1][1], default="")]
        rules[:] = *rules[-_MOST_RULES:], _Rule(rank, steps, declarations)


def _fits(rule: _Rule, path: Sequence[Names]) -> bool:
    if not rule.steps[-1][1] <= path[-1]:
        return False
    depths = [-1]
    for is_child, names in rule.steps:
        below = (depth + 1 for depth in depths) if is_child else range(depths[0] + 1, len(path))
        if not (depths := [depth for depth in below if depth < len(path) and names <= path[depth]]):
            return False
    return depths[-1] == len(path) - 1
