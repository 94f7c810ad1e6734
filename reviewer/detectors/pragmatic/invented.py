"""Finds the numbers and names in a rewrite that come from nowhere."""

import re
from collections.abc import Iterable

from reviewer.detectors.pragmatic.results import Span
from reviewer.detectors.pragmatic.wording import SMALL_WORDS
from reviewer.language.phrases import word_set
from reviewer.model.finding import normal_phrase

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+")
_GAP = re.compile(r"(?<=\[)TBD\b[:\s]*\w*")  # with its first word, which may have a capital
_SPELLED = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million"
)
_VALUES = dict(zip(_SPELLED.split(), map(str, [*range(20), *range(20, 101, 10), 10**3, 10**6]), strict=True))
_OPENERS = SMALL_WORDS | word_set("after before during once upon where within whenever unless only otherwise")


def invented_in(rewrite: str, sources: Iterable[str]) -> tuple[Span, ...]:
    known = {_plain(token) for source in sources for token in _TOKEN.findall(source)}
    masked = _GAP.sub(lambda gap: " " * len(gap[0]), rewrite)
    return tuple(
        token.span()
        for token in _TOKEN.finditer(masked)
        if (plain := _plain(token[0])) not in known
        and (plain[0].isdigit() or (token[0] != token[0].lower() and plain not in _OPENERS))
    )


def _plain(token: str) -> str:
    """One spelling for "1,000", "1000" and "thousand"."""
    token = normal_phrase(token) or token
    return _VALUES.get(token) or re.sub(r",(?=\d{3}\b)|\.0+$", "", token)
