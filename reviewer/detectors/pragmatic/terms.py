"""Step 3 of the built-in engine: the things and actions that a requirement names, and what is known of each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from reviewer.detectors.pragmatic.results import Question
from reviewer.detectors.rules.terms import is_name
from reviewer.language.nouns import is_phrase_head, noun_phrase
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word

_MODALS = word_set("shall must should will may can")
# They only frame what is required, or they cite a place that says more.
_NO_TERM = word_set(
    """be have allow enable let permit require need want use include provide keep make give perform display show
    ability capability means user system way minimum maximum number order part purpose case example mix basis time
    requirement appendix annex section table figure"""
)
_SPELLS_OUT = word_set(": ( including such e.g. i.e. following namely listed defined specified described")
_ROLES = ("dobj", "pobj", "nsubj", "nsubjpass", "ROOT", "xcomp", "relcl", "advcl", "acl")
_LONGEST = 6  # words


@dataclass(frozen=True, slots=True)
class Term:
    head: Word
    start: int
    end: int

    def question(self, text: str) -> Question:
        words = text[self.start : self.end]
        term = " ".join(words.split())
        if self.head.is_verb:
            question = f"What exactly does “{term}” involve, and what is the result?"
        elif self.head.is_plural or self.head.lower in ("data", "information"):
            question = f"Which “{term}” exactly? Please list them."
        else:
            question = f"What exactly does “{term}” cover?"
        return Question(words, self.start, self.end, question)


def terms_in(statement: Statement) -> Iterator[Term]:
    """Each noun phrase, and each verb with its object; but no name, and nothing that the row spells out itself."""
    for head in statement.words:
        if not head.text.isalpha() or head.in_rationale or head.sentence.is_foreign:
            continue
        if is_phrase_head(head):
            words = noun_phrase(head, determiner=False)
            while len(words) > 1 and (words[0].tag in ("PRP$", "DT") or not words[0].checkable or words[0].is_number):
                words = words[1:]
        elif head.pos == "VERB" and head.dep not in ("amod", "aux", "auxpass"):
            last = next((word for word in head.dependents("dobj") if 0 < word.index - head.index < _LONGEST), head)
            words = head.sentence.words[head.index : (last if last.own else head).index + 1]
        else:
            continue
        is_frame = head.lemma in _NO_TERM and (head.is_verb or len(words) == 1)
        plain = [word for word in words if word.text.isalpha() and not (is_name(word) and word.start)]
        is_named = not plain or (head.is_verb and is_name(words[-1]))
        is_listed = any(word.lower in _SPELLS_OUT for word in (*words, *words[-1].after(2)) if word.lower != "such")
        if not (is_frame or is_named or is_listed or words[-1].at(1).is_number):
            yield Term(head, words[0].start, words[-1].end)


def facts_of(term: Term, statement: Statement, in_rows: int, in_prose: int) -> list[float]:
    """Of its grammar, of what narrows it in the row, and of how often the rest of the document speaks of it."""
    head, required = term.head, list(required_words(statement))
    first = next(word for word in (head, *head.ancestors()) if word.dep != "conj")
    own, below = [word for word in statement.words if term.start <= word.start < term.end], head.subtree()
    counts = (
        len(own),
        len(statement.words),
        len(head.sentence.words) - head.index,
        sum(word.index > head.index for word in below),
        sum(word.dep != "conj" for word in first.ancestors()),
        sum(word.pos in ("NOUN", "PROPN", "VERB", "ADJ", "ADV") for word in required),
        statement.sentences.index(head.sentence),
        in_rows,
        in_prose,
    )
    signs = (
        *(head.is_verb, head.is_plural, head.in_condition, head in required, head is not first),
        *(first.dep == role for role in _ROLES),
        *(any(map(is_name, words)) for words in (own, required)),
        *(any(word.is_number for word in words) for words in (below, statement.words)),
        *(any(word.lower in _SPELLS_OUT for word in words) for words in (head.before(40), head.after(8))),
        *(bool(head.dependents(*deps)) for deps in (["prep"], ["relcl", "acl", "appos"], ["det", "poss"])),
        any(word.lower in ("shall", "must", "should") for word in head.sentence.words),
        statement.is_item,
    )
    return [*map(math.log1p, counts), *signs]


def required_words(statement: Statement) -> Iterator[Word]:
    """The words that follow "shall", those of a lead-in included; or all of a sentence that has no such word."""
    for sentence in statement.sentences:
        modal = next((word.index for word in sentence.words if word.lower in _MODALS), -1)
        yield from (word for word in sentence.words[modal + 1 :] if not word.in_rationale)
