"""Recognises the sentences in which a document says what a term means."""

import re
from collections.abc import Iterator

from reviewer.detectors.pragmatic.wording import SMALL_WORDS, WORD, Stems, mentions, term_stems
from reviewer.language.phrases import word_set

_QUOTE = "[\"“”'‘’*]*"
# What may stand before a term that is the whole subject of its sentence.
_OPENING = re.compile(
    rf"(?:(?:in|for|within|throughout|here|unless|as used)\b[^,]{{0,60}},? |note:? |[-•*] ?|\d[\d.]* )?"
    rf"(?:by )?(?:(?:the|an?|all|each) )?(?:(?:term|word|phrase|expression) )?{_QUOTE}(?:(?:in|at|as|to) )?",
    re.I,
)
_BRIDGE = rf"{_QUOTE}(?: ?\([^()]{{1,20}}\))?,? ?(?:(?:here|in this \w+),? )?(?:(?:shall|must|will) )?"
_DEFINES = (
    r"(?:we )?means?\b(?! (?:for|of|by)\b)|refers? to|denotes?|stands? for|signif(?:y|ies)"
    r"|(?:is|are|be) (?:defined|understood|interpreted|taken|measured) (?:as|to be|to mean)|is meant"
    r"|(?:is|are) (?=(?:an?|any|the|those|one|every|anything|anyone)\b|\d)"
)
_LISTS = r"includes?|consists? of|comprises?|contains?|(?:is|are|be) (?:limited to|made up of|one of|as follows)"
_AFTER_SUBJECT = re.compile(rf"{_BRIDGE}(?:{_DEFINES}|{_LISTS}|(?P<entry>[:=\t–—]|- ))\s*(?P<said>.+)", re.I | re.S)
_IN_PASSING = re.compile(
    rf"{_QUOTE},? ?\(?(?:i\.e\.|that is,|namely|defined as|meaning|which means|means(?! (?:for|of|by|to)\b))"
    r",? (?P<said>[^()]+)",
    re.I,
)
_NAMING = re.compile(rf"(?:considered|deemed|regarded as|counts? as|classed as|called) (?:to be )?(?:an? )?{_QUOTE}$")
_CONDITION = re.compile(rf"{_QUOTE},? (?P<said>(?:if|when|once|after) .+)", re.I | re.S)
_UNSETTLED = re.compile(
    r"\b(?:TB[DCSR]|to be (?:determined|defined|decided|confirmed|specified)|not limited to)\b", re.I
)
_LABELS = word_set("note notes example examples warning caution rationale source comment date signed")
_OBLIGES = re.compile(r"(?:shall|must|should|will)\b", re.I)
_ON_PURPOSE = re.compile("mean|defined|refer")
_LONGEST_NAME = 6  # words
_FEWEST_WORDS = 2  # a page number in a table of contents is no definition


def definition_of(term: Stems, sentence: str) -> str | None:
    """What the sentence says the term is, or consists of."""
    for start, end in mentions(term, sentence):
        before, after = sentence[:start], sentence[end:]
        found = _IN_PASSING.match(after)
        if _OPENING.fullmatch(before):
            found = _AFTER_SUBJECT.match(after) or found
        elif _NAMING.search(before[-40:]) or before.endswith((" is ", " are ")):
            found = _CONDITION.match(after) or found
        if found and _explains(said := found["said"]) and sentence[start:end].lower() not in _LABELS:
            return " ".join(said.split()).strip(" .;:,")
    return None


def defined_terms(sentence: str, *, loosely: bool = False) -> Iterator[str]:
    """The term that the sentence sets out to define. "X is a…" and "X includes…" are common, and count `loosely`."""
    words = list(WORD.finditer(sentence[:200]))
    opening = _OPENING.match(sentence)
    start = opening.end() if opening else 0
    for word in [word for word in words if word.start() >= start][:_LONGEST_NAME]:
        found = None if word[0] in SMALL_WORDS else _AFTER_SUBJECT.match(sentence, word.end())
        if found and (loosely or found["entry"] or _ON_PURPOSE.search(sentence, word.end(), found.start("said"))):
            if definition_of(term_stems(sentence[start : word.end()]), sentence):
                yield sentence[start : word.end()]
            return


def _explains(said: str) -> bool:
    """A row of many cells is a table's header or data, and "X: shall…" is a list of requirements."""
    cells = said.split("\t")
    is_prose = len(cells) <= 2 and len(WORD.findall(cells[0])) >= _FEWEST_WORDS
    return is_prose and not (_OBLIGES.match(said) or _UNSETTLED.search(said))
