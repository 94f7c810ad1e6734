"""Step 2 begins with the phrases that say what a specification is about."""

import math
from collections import Counter
from collections.abc import Iterator

from reviewer.detectors.pragmatic.job import Contents
from reviewer.detectors.rules.terms import is_name
from reviewer.language.nouns import is_phrase_head
from reviewer.language.parser import Parser
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word
from reviewer.model.checks import RowInput
from reviewer.model.progress import Progress, silent

DEFAULT_KEYWORDS = 50
_LONGEST = 3
_MOST_PASSAGES = 5000  # spread over the document; more would not change the ranking
_ONE_WORD_WEIGHT = 0.3  # a single word more often names another domain's article
# Every specification is full of these.
_COMMONPLACE = word_set(
    """ability appendix capability case data datum description document example figure following function information
    item level means number order other page part purpose requirement section service system table time type use user
    value version way additional appropriate available current different new other particular same specific such"""
)


def keywords_of(contents: Contents, parser: Parser, count: int, progress: Progress = silent) -> list[str]:
    """By TF-IDF. The passages serve as the documents: fitted to the whole, it would be only frequency.

    Names are left out. They are the likeliest to be confidential, and the least likely to have an article.
    """
    texts = [*(entry.row.text for entry in contents.entries), *(passage.text for passage in contents.prose)]
    texts = texts[:: len(texts) // _MOST_PASSAGES + 1]
    uses: Counter[str] = Counter()
    passages: Counter[str] = Counter()
    for done, statement in enumerate(parser.parse([RowInput(text) for text in texts])):
        progress(done, len(texts))
        found = list(_phrases(statement))
        uses.update(found)
        passages.update(set(found))

    def score(phrase: str) -> float:
        weight = 1 if " " in phrase or "-" in phrase else _ONE_WORD_WEIGHT
        return weight * uses[phrase] * math.log((1 + len(texts)) / passages[phrase])

    return sorted(uses, key=lambda phrase: (-score(phrase), phrase))[:count]


def _phrases(statement: Statement) -> Iterator[str]:
    for head in statement.words:
        if is_phrase_head(head) and _is_plain(head):
            words = [head]
            while len(words) < _LONGEST and _describes(words[0].at(-1)):
                words.insert(0, words[0].at(-1))
            if words[0].at(-1).lower != "-" and not all(word.lemma in _COMMONPLACE for word in words):
                yield " ".join([*(word.lower for word in words[:-1]), head.lemma.replace("datum", "data")])


def _describes(word: Word) -> bool:
    is_filler = word.dep == "amod" and word.lemma in _COMMONPLACE
    return word.dep in ("compound", "amod") and _is_plain(word) and not is_filler


def _is_plain(word: Word) -> bool:
    is_own_name = is_name(word) or (word.pos == "PROPN" and not word.text.islower())
    return word.checkable and word.text.isalpha() and len(word.text) > 2 and not is_own_name
