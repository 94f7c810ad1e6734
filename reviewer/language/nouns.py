"""Noun phrases, as messages quote them."""

from reviewer.language.syntax import Word, spell

MODIFIERS = ("amod", "compound", "nmod", "nummod", "poss")
_LONGEST = 6


def noun_phrase(noun: Word, *, determiner: bool = True) -> list[Word]:
    """The noun with the words ahead of it that describe it."""
    deps = (*MODIFIERS, "det", "predet") if determiner else MODIFIERS
    ahead = [child.subtree()[0].index for child in noun.dependents(*deps) if child.index < noun.index]
    start = max(min(ahead, default=noun.index), noun.index - _LONGEST)
    words = noun.sentence.words[start : noun.index + 1]
    asides = [place for place, word in enumerate(words[:-1]) if word.text == ")" and words[0].text == "("]
    return words[asides[-1] + 1 :] if asides else words


def name_of(noun: Word) -> str:
    """The noun phrase as it would read in the middle of a sentence."""
    words = noun_phrase(noun)
    text = spell(words)
    return text[0].lower() + text[1:] if words[0].pos != "PROPN" and words[0].text.istitle() else text


def is_phrase_head(word: Word) -> bool:
    if not word.is_noun or not word.text[-1:].isalnum() or word.at(1).lower == "-":
        return False
    return word.dep not in MODIFIERS or not (word.at(1).is_noun or word.at(1).pos in ("ADJ", "CCONJ", "PART", "VERB"))


def between(first: Word, last: Word) -> list[Word]:
    """From `first` to `last`, both included."""
    return first.sentence.words[first.index : last.index + 1]
