"""Recognises the sentences that define a term, and follows what the documents and the glossary define."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from reviewer.detectors.detector import Changes, Context
from reviewer.detectors.learning.folds import digest
from reviewer.detectors.pragmatic.job import notes_of, prose_of
from reviewer.detectors.pragmatic.results import Evidence
from reviewer.detectors.pragmatic.wording import SMALL_WORDS, WORD, Stems, mentions, term_stems
from reviewer.language.phrases import word_set
from reviewer.language.segments import segments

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
_Found = list[tuple[Stems, Evidence]]
_GLOSSARY, _PROSE = "the glossary", "the prose"  # no row has such a key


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


@dataclass(frozen=True, slots=True)
class Defined:
    """At one moment."""

    by_term: Mapping[Stems, Mapping[str, Evidence]] = field(default_factory=dict)

    def of(self, term: str) -> Mapping[str, Evidence]:
        """The sentences that define it, by their digests."""
        return self.by_term.get(term_stems(term), {})


class Definitions:
    """Reads everything once, and from then on only what changes."""

    def __init__(self, context: Context) -> None:
        self.now = Defined()
        self._context = context
        self._found: dict[str, _Found] = {}  # by where it stands
        self.follow(Changes(reworded=set(context.state.order), profile=True, documents=True))

    def follow(self, changes: Changes) -> bool:
        """Return whether a definition came, went or changed."""
        state = self._context.state
        # A lead-in's sentence ends in its items.
        lead_ins = {state.rows[key].imported.lead_in for key in changes.reworded if key in state.rows}
        fresh = {key: self._in_row(key) for key in changes.reworded | lead_ins if key}
        if changes.profile:
            fresh[_GLOSSARY] = [
                (term_stems(term), Evidence(f"{term}: {meaning}" if meaning else term, _GLOSSARY))
                for term, meaning in state.profile.glossary.items()
            ]
        if changes.documents:
            prose = (prose_of(self._context.passages(each), each.name) for each in state.documents_in_order())
            fresh[_PROSE] = [found for passages in prose for found in _defined_in(passages)]
        changed = {place: found for place, found in fresh.items() if found != self._found.get(place, [])}
        if changed:
            self._found |= changed
            by_term: dict[Stems, dict[str, Evidence]] = {}
            for term, said in (each for place in sorted(self._found) for each in self._found[place]):
                by_term.setdefault(term, {})[digest(said.text)] = said
            self.now = Defined(by_term)
        return bool(changed)

    def _in_row(self, key: str) -> _Found:
        state = self._context.state
        if key not in state.index:
            return []
        row, items = state.rows[key], "; ".join(state.rows[item].text for item in state.items_of(key))
        return list(_defined_in(Evidence(text, row.id) for text in (f"{row.text} {items}", *notes_of(row))))


def _defined_in(passages: Iterable[Evidence]) -> Iterator[tuple[Stems, Evidence]]:
    for passage in passages:
        for segment in segments(passage.text):
            # A sentence that opens a list takes it along.
            sentence = passage.text[segment.start : None if segment.has_items else segment.end].strip()
            for term in defined_terms(sentence, loosely=True):
                yield term_stems(term), replace(passage, text=sentence)
