"""Gives tagged words their lemma and part of speech, as spaCy's attribute ruler and lemmatizer would.

Those two try every pattern on every word, which takes a third of the parse. Nearly all of their patterns look at one
word only, and a specification repeats its words, so here they are asked about each tagged word once.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, cast

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.pipeline import AttributeRuler, Lemmatizer
    from spacy.tokens import Doc

COMPONENTS = ("attribute_ruler", "lemmatizer")
_MOST_REMEMBERED = 100_000
_Tagged = tuple[int, ...]  # spelling, tag and dependency: all that a pattern for one word can depend on


class Form(NamedTuple):
    lemma: str  # in small letters
    pos: str
    tag: str
    dep: str


class WordForms:
    def __init__(self, nlp: "Language") -> None:
        from spacy.matcher import Matcher

        self._vocab = nlp.vocab
        self._ruler = cast("AttributeRuler", nlp.get_pipe("attribute_ruler"))
        self._lemmatizer = cast("Lemmatizer", nlp.get_pipe("lemmatizer"))
        index = self._lemmatizer.lookups.get_table("lemma_index")
        for part_of_speech, lemmas in list(index.items()):
            index[part_of_speech] = frozenset(lemmas)  # it is only searched, and comes as a list of thousands
        self._known: dict[_Tagged, Form] = {}
        # The first words of the longer patterns, such as "there is". A sentence with one goes to spaCy whole.
        self._opening: set[_Tagged] = set()
        self._find_opening = Matcher(nlp.vocab, validate=False)
        rules: Sequence[Any] = self._ruler.patterns
        self._find_opening.add("opening", [words[:1] for rule in rules for words in rule["patterns"] if words[1:]])

    def of(self, docs: Sequence["Doc"]) -> Iterator[list[Form]]:
        """For each of the tagged and parsed sentences, the forms of its words."""
        tagged = [list(map(tuple, doc.to_array(["ORTH", "TAG", "DEP"]).tolist())) for doc in docs]
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        self._learn({word for words in tagged for word in words}.difference(self._known, self._opening))
        for doc, words in zip(docs, tagged, strict=True):
            yield [self._known[word] for word in words] if self._opening.isdisjoint(words) else self._ask(doc)

    def _learn(self, new: set[_Tagged]) -> None:
        words = list(new)
        self._opening.update(words[place] for _, place, _ in self._find_opening(self._doc(words), allow_missing=True))
        words = list(new - self._opening)  # so that no longer pattern can match across them
        self._known.update(zip(words, self._ask(self._doc(words)), strict=True))

    def _doc(self, words: list[_Tagged]) -> "Doc":
        from spacy.tokens import Doc

        doc = Doc(self._vocab, [self._vocab.strings[word[0]] for word in words])
        for token, (_, tag, dep) in zip(doc, words, strict=True):
            token.tag, token.dep = tag, dep
        return doc

    def _ask(self, doc: "Doc") -> list[Form]:
        tokens = self._lemmatizer(self._ruler(doc))
        return [Form(token.lemma_.lower(), token.pos_, token.tag_, token.dep_) for token in tokens]
