"""The names of things in a requirement: its noun phrases and glossary terms, as they are written."""

from collections.abc import Iterator

from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.nouns import is_phrase_head
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word

_LONGEST = 5  # words
_NAMES_NOTHING = word_set(
    """additional all any appropriate available certain corresponding current different existing few following given
    least less many more most multiple new other own particular previous relevant respective same selected several
    specific specified such various"""
)
_NO_THING = word_set("ability accordance addition case example number order part purpose respect term time use way")


def terms_of(statement: Statement, vocabulary: Vocabulary) -> tuple[str, ...]:
    defined = [match.words for match in vocabulary.glossary.find(statement.words)]
    spans = sorted((words[0].start, words[-1].end) for words in (*defined, *_noun_phrases(statement, vocabulary)))
    return tuple(dict.fromkeys(statement.text[start:end] for start, end in spans))


def _noun_phrases(statement: Statement, vocabulary: Vocabulary) -> Iterator[list[Word]]:
    for head in statement.words:
        if not is_phrase_head(head) or not _is_spelled(head):
            continue
        words = [head]
        while len(words) < _LONGEST and _describes(words[0].at(-1), head):
            words.insert(0, words[0].at(-1))
        if words[0].lower == "-" or words[0].at(-1).lower == "-":
            continue
        is_general = vocabulary["general-noun"].has(head) or vocabulary["units"].has(head) or head.lemma in _NO_THING
        if len(words) > 1 or not is_general:
            yield words


def _describes(word: Word, head: Word) -> bool:
    following = word.at(1)
    if not word.checkable or following.start - word.end > 1:
        return False
    if word.lower == "-":
        return word.at(-1).end == word.start and word.end == following.start and word.at(-1).text.isalpha()
    if following.lower == "-":
        return True
    is_modifier = word.dep in ("compound", "amod", "nmod") and word.index < word.head.index <= head.index
    return is_modifier and _is_spelled(word) and word.lower not in _NAMES_NOTHING and word.tag not in ("JJR", "JJS")


def _is_spelled(word: Word) -> bool:
    return len(word.text) > 1 and word.text[0].isalpha() and word.text.replace("_", "").isalnum()
