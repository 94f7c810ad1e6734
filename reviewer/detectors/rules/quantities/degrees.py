"""Comparative and superlative forms. The tagger alone misses "quieter" and takes "identifier" for one."""

from typing import Literal

from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.dictionary import frequencies
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Word

_IRREGULAR = {"er": word_set("better worse more less lesser fewer"), "est": word_set("best worst most least fewest")}
_LISTS = ("gradable-word", "subjective-language", "ambiguous-modifier")


def has_degree(word: Word, ending: Literal["er", "est"], vocabulary: Vocabulary) -> bool:
    if word.lower in _IRREGULAR[ending]:
        return True
    if not word.lower.endswith(ending) or not word.text[1:].islower() or word.lower.endswith("ifier"):
        return False
    stem = word.lower.removesuffix(ending)
    bases = (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y")
    if word.tag in ("JJR", "RBR", "JJS", "RBS"):
        return any(base in frequencies() for base in bases)
    is_adjective = word.at(-1).lemma == "be" or word.pos == "ADJ"
    return is_adjective and any(base in vocabulary[name] for base in bases for name in _LISTS)
