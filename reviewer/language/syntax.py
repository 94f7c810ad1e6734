"""A parsed requirement as plain Python objects, which are much cheaper to read than spaCy's."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

NOUNS = frozenset({"NOUN", "PROPN"})
VERBS = frozenset({"VERB", "AUX"})


@dataclass(eq=False, slots=True)
class Word:
    """A token, its text cleaned of ligatures and the like. `start` and `end` point into the row's text if `own`."""

    index: int  # within its sentence
    text: str
    lower: str
    start: int
    end: int
    own: bool = True  # false for the words borrowed from a lead-in
    literal: bool = False  # part of a quoted label, a link or code
    lemma: str = ""
    pos: str = ""  # universal part of speech
    tag: str = ""  # Penn Treebank tag
    dep: str = ""
    head: "Word" = field(init=False, repr=False)  # the root is its own head
    children: list["Word"] = field(default_factory=list, repr=False)
    sentence: "Sentence" = field(init=False, repr=False)
    in_condition: bool = False
    in_rationale: bool = False

    @property
    def checkable(self) -> bool:
        return self.own and not self.literal

    @property
    def is_noun(self) -> bool:
        return self.pos in NOUNS

    @property
    def is_verb(self) -> bool:
        return self.pos in VERBS

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "NNPS")

    @property
    def is_number(self) -> bool:
        return self.pos == "NUM" or self.text[:1].isdigit()

    def at(self, step: int) -> "Word":
        """The word `step` places on, or an empty one past either end of the sentence."""
        place = self.index + step
        words = self.sentence.words
        return words[place] if 0 <= place < len(words) else NOTHING

    def before(self, count: int) -> list["Word"]:
        return self.sentence.words[max(0, self.index - count) : self.index]

    def after(self, count: int) -> list["Word"]:
        return self.sentence.words[self.index + 1 : self.index + 1 + count]

    def dependents(self, *deps: str) -> list["Word"]:
        return [child for child in self.children if child.dep in deps]

    def ancestors(self) -> Iterator["Word"]:
        word = self
        while word.head is not word:
            word = word.head
            yield word

    def subtree(self) -> list["Word"]:
        found = [self]
        for word in found:
            found.extend(word.children)
        return sorted(found, key=lambda word: word.index)

    def conjuncts(self) -> list["Word"]:
        """The words joined on to this one by "and", "or" or a comma."""
        found = self.dependents("conj")
        for word in found:
            found.extend(word.dependents("conj"))
        return sorted(found, key=lambda word: word.index)


@dataclass(eq=False, slots=True)
class Sentence:
    words: list[Word]
    is_item: bool = False  # of a list, or the rest of a sentence too long to parse at once
    has_items: bool = False  # it goes on in a list
    is_foreign: bool = False  # not in English
    previous: "Sentence | None" = field(default=None, repr=False)  # within the row

    def __post_init__(self) -> None:
        for word in self.words:
            word.sentence = self

    @property
    def own_words(self) -> list[Word]:
        return [word for word in self.words if word.own]

    @property
    def root(self) -> Word:
        return next(word for word in self.words if word.head is word)


@dataclass(eq=False, slots=True)
class Statement:
    """One text of a row, parsed. `words` are those that a rule may flag."""

    text: str
    sentences: list[Sentence]
    is_item: bool = False
    has_items: bool = False
    words: list[Word] = field(init=False)

    def __post_init__(self) -> None:
        self.words = [word for sentence in self.sentences for word in sentence.words if word.checkable]
        for earlier, later in pairwise(self.sentences):
            later.previous = earlier

    def word_at(self, offset: int) -> Word | None:
        """The word that covers that place in the text, if a rule may flag it."""
        place = bisect_right(self.words, offset, key=lambda word: word.end)
        return self.words[place] if place < len(self.words) and self.words[place].start <= offset else None

    def in_english(self) -> "Statement":
        """Without its sentences in other languages."""
        english = [sentence for sentence in self.sentences if not sentence.is_foreign]
        return self if len(english) == len(self.sentences) else replace(self, sentences=english)


def spell(words: list[Word]) -> str:
    """The words as a message quotes them: spaced as they were written, on one line."""
    pieces = []
    for previous, word in zip([NOTHING, *words], words, strict=False):
        touches = previous is NOTHING or (previous.end == word.start and previous.own == word.own)
        pieces.append(word.text if touches else " " + word.text)
    return "".join(pieces)


NOTHING = Word(0, "", "", 0, 0, own=False)
NOTHING.head = NOTHING
Sentence([NOTHING])
