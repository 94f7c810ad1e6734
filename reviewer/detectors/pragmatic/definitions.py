"""Recognises the sentences that define a term, and follows what the documents and the glossary define."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from reviewer.detectors.detector import Changes, Context
from reviewer.detectors.pragmatic.job import notes_of, prose_of
from reviewer.detectors.pragmatic.results import Evidence, Question
from reviewer.detectors.pragmatic.wording import SMALL_WORDS, WORD, Stems, mentions, stems_of, term_stems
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
_MEASURES = r"(?:is|are|be) (?=(?:within|every|under|below|above|between|at least|at most|(?:no )?\w+ than) [<>±]?\d)"
_ENTRY = r"(?P<entry>[:=\t–—]|- )"
_AFTER_SUBJECT = re.compile(rf"{_BRIDGE}(?:{_DEFINES}|{_LISTS}|{_MEASURES}|{_ENTRY})\s*(?P<said>.+)", re.I | re.S)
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
_OPENS_A_LIST = re.compile(r"(?:includ|such as|e\.g|for example|at least|at a minimum|etc\b|and so|but not)", re.I)
_CLOCK = re.compile(r"\d|\b(?:hourly|daily|weekly|monthly|(?:milli)?second|minute|hour|day|week|month|year)s?\b", re.I)
_LONGEST_NAME = 6  # words
_FEWEST_WORDS = 2  # a page number in a table of contents is no definition
_WORDS_COMPARED = 50  # a longer answer may have been cut within a word
_Found = list[tuple[Stems, Evidence]]
_GLOSSARY, _PROSE = "Glossary", "Prose"  # no row has such a key


def definition_of(term: Stems, sentence: str) -> str | None:
    """What the sentence says the term is, consists of or measures."""
    for start, end in mentions(term, sentence):
        before, after = sentence[:start], sentence[end:]
        found = _IN_PASSING.match(after)
        if _OPENING.fullmatch(before):
            found = _AFTER_SUBJECT.match(after) or found
            if found and found.groupdict().get("entry") and "," in before:  # "For each pump, the fields: …"
                continue
        elif _NAMING.search(before[-40:]) or before.endswith((" is ", " are ")):
            found = _CONDITION.match(after) or found
        if found and _explains(said := found["said"]) and sentence[start:end].lower() not in _LABELS:
            return " ".join(said.split()).strip(" .;:,")
    return None


def answer_in(sentence: str, question: Question) -> str | None:
    """The words of the sentence that settle the question."""
    if question.rule == "loophole" or _OPENS_A_LIST.match(question.term):  # these are no terms
        return None
    said = definition_of(term_stems(question.term), sentence)
    # "Real time means without delay" answers nothing.
    return said if said and (question.rule != "vague-time" or _CLOCK.search(said)) else None


def glossary_entries(glossary: Mapping[str, str]) -> _Found:
    return [(term_stems(term), Evidence(f"{term}: {said}".rstrip(": "), _GLOSSARY)) for term, said in glossary.items()]


def defined_term(sentence: str) -> Stems:
    """The term that the sentence sets out to define, if any."""
    words = list(WORD.finditer(sentence[:200]))
    opening = _OPENING.match(sentence)
    start = opening.end() if opening else 0
    for word in [word for word in words if word.start() >= start][:_LONGEST_NAME]:
        if word[0] not in SMALL_WORDS and _AFTER_SUBJECT.match(sentence, word.end()):
            term = term_stems(sentence[start : word.end()])
            return term if definition_of(term, sentence) else ()
    return ()


def _explains(said: str) -> bool:
    """A row of many cells is a table's header or data, and "X: shall…" is a list of requirements."""
    cells = said.split("\t")
    is_prose = len(cells) <= 2 and len(WORD.findall(cells[0])) >= _FEWEST_WORDS
    return is_prose and not (_OBLIGES.match(said) or _UNSETTLED.search(said))


class Definitions:
    """Reads everything when it is first asked, and from then on only what changes."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._found: dict[str, _Found] = {}  # by where it stands
        self._by_term: dict[Stems, list[Evidence]] = {}

    def answer_to(self, question: Question) -> Evidence | None:
        """The glossary's; else the one that the check found, while it stands; else one that has come since."""
        if not self._found:
            self._read(Changes(reworded=set(self._context.state.order), profile=True, documents=True))
        known, old = self._by_term.get(term_stems(question.term), []), question.answer
        if known and known[0].source == _GLOSSARY:
            return known[0]
        if old and old.source != _GLOSSARY and self._stands(old):
            return old
        return next((said for said in known if answer_in(said.text, question)), None)

    def follow(self, changes: Changes) -> bool:
        """Return whether a definition came, went or changed."""
        return bool(self._found) and self._read(changes)

    def _read(self, changes: Changes) -> bool:
        state = self._context.state
        # A lead-in's sentence ends in its items.
        lead_ins = {state.rows[key].imported.lead_in for key in changes.reworded if key in state.rows}
        fresh = {key: list(_defined_in(self._texts_of(key))) for key in changes.reworded | lead_ins if key}
        if changes.profile:
            fresh[_GLOSSARY] = glossary_entries(state.profile.glossary)
        if changes.documents:
            prose = (prose_of(self._context.passages(each), each.name) for each in state.documents_in_order())
            fresh[_PROSE] = [found for passages in prose for found in _defined_in(passages)]
        has_changed = any(found != self._found.get(place, []) for place, found in fresh.items())
        self._found |= fresh
        if has_changed:
            self._by_term = {}
            for place in sorted(self._found, key=lambda place: (place != _GLOSSARY, state.index.get(place, -1))):
                for term, said in self._found[place]:
                    self._by_term.setdefault(term, []).append(said)
        return has_changed

    def _stands(self, answer: Evidence) -> bool:
        state = self._context.state
        if answer.requirement not in state.rows:  # it is prose, or from a context document
            return True
        lead_ins = state.input_of(state.rows[answer.requirement]).lead_ins
        texts = [*lead_ins, *(said.text for said in self._texts_of(answer.requirement))]
        words = stems_of(" ".join(texts))
        return all(each in words for each in stems_of(answer.text)[:_WORDS_COMPARED])

    def _texts_of(self, key: str) -> list[Evidence]:
        state = self._context.state
        if key not in state.index:
            return []
        row, items = state.rows[key], "; ".join(state.rows[item].text for item in state.items_of(key))
        return [Evidence(text, row.id, requirement=key) for text in (f"{row.text} {items}", *notes_of(row))]


def _defined_in(passages: Iterable[Evidence]) -> Iterator[tuple[Stems, Evidence]]:
    for passage in passages:
        for segment in segments(passage.text):
            # A sentence that opens a list takes it along.
            sentence = passage.text[segment.start : None if segment.has_items else segment.end].strip()
            if term := defined_term(sentence):
                yield term, replace(passage, text=sentence)
