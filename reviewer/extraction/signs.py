"""The named features by which requirements are chosen, and the scorer. Weights: `resources/extraction/weights.toml`."""

import tomllib
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache
from typing import Any, TypeVar

from reviewer.host.folders import resource


class GroupSign(StrEnum):
    """Of look-alikes: the rows under one header, the ids of one scheme, the items of one list."""

    CHOSEN = auto()  # the analyst named its table, column or style
    ONLY_LIST = auto()  # the file holds nothing else, or its format says that these are the objects
    SOME_STATE = auto()  # a quarter of them read as requirements
    MOST_STATE = auto()
    USE_CASES = auto()
    NAMED = auto()  # they have ids of their own
    CALLED = auto()  # their header, style or ids say "requirement"
    SHEET = auto()
    SENTENCES = auto()
    UNDER_REQUIREMENTS = auto()  # so says a heading above them
    LIKE_LISTED = auto()  # most of their columns are those of a list of requirements
    NOTHING_ELSE = auto()  # the best that the document has
    SHORT = auto()
    OTHER_NAME = auto()  # their sheet is named like a cover, a history or a list of tests
    OTHER_HEADER = auto()  # that of a glossary, a history, a data dictionary or a test
    OUTRANKED = auto()  # they lack both the ids and the modal of a long list of requirements
    BESIDE_REQUIREMENTS = auto()  # use cases, in a document that lists more requirements


class Sign(StrEnum):
    """Of one record that is not surely a requirement."""

    OBLIGES = auto()  # it has a modal, or is a story or a check
    USUAL_SUBJECT = auto()
    OWN_ID = auto()
    AMONG = auto()  # its section has no sure requirement, but lies between them or in their chapter
    APART = auto()
    LACKS_ID = auto()  # where the requirements have one
    OTHER_MODAL = auto()  # not one that the requirements use
    FIRM_HABIT = auto()  # it differs in one of those two ways from many requirements
    OTHER_LABEL = auto()  # its type, style, label or table calls it something else
    OUTSIDE_BODY = auto()  # apart, in front matter, and without "shall"
    LEGAL = auto()  # apart, and worded like a legal notice
    LICENCE = auto()  # a stock phrase of licences
    QUOTED = auto()  # an introduction quotes a contract or an example, which binds someone else
    LATE_MODAL = auto()  # in a later sentence or a dependent clause, as in an explanation
    ABOUT_DOCUMENT = auto()


_S = TypeVar("_S", Sign, GroupSign)


@cache
def weights() -> dict[str, Any]:
    return tomllib.loads(resource("extraction", "weights.toml").read_text("utf-8"))


def score(signs: Iterable[Sign | GroupSign]) -> int:
    return sum(weights()["record" if isinstance(sign, Sign) else "group"][sign] for sign in signs)


def present(signs: dict[_S, object]) -> frozenset[_S]:
    return frozenset(sign for sign, holds in signs.items() if holds)
