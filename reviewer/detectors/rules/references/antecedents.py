"""Finds the nouns that a pronoun could stand for."""

from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import is_modal
from reviewer.language.nouns import is_phrase_head
from reviewer.language.syntax import Word

_THINGS = frozenset({"it", "its"})
_PLURALS = frozenset({"they", "them", "their", "theirs", "these", "those"})
_PEOPLE = frozenset({"he", "him", "his", "she", "her"})
_DEMONSTRATIVES = frozenset({"this", "these", "those"})
_EITHER_NUMBER = frozenset({"data", "metadata", "staff", "personnel", "media", "crew"})
_IMPERSONAL = frozenset(
    {"possible", "impossible", "necessary", "recommended", "required", "assumed", "important", "responsibility"}
)
_REACH = 40  # words


def is_referring(word: Word) -> bool:
    """Whether it is a pronoun that stands for a noun. The "it" of "it shall be possible to" does not."""
    if word.text.isupper() and not word.at(1).text.isupper():  # IT, US
        return False
    if word.lower in _DEMONSTRATIVES:
        return word.dep in ("nsubj", "nsubjpass") and (word.at(1).tag in ("VBZ", "VBP") or is_modal(word.at(1)))
    if word.lower == "it":
        return not _is_impersonal(word)
    is_second_of_pair = word.at(-1).lower in ("/", "or") and word.at(-2).lower in _PEOPLE
    return word.lower in _THINGS | _PLURALS | _PEOPLE and word.pos == "PRON" and not is_second_of_pair


def antecedents(pronoun: Word, vocabulary: Vocabulary) -> list[Word]:
    """The plausible ones, in the order of the text."""
    nouns = _agreeing(pronoun, pronoun.before(_REACH), vocabulary)
    if not nouns and (previous := pronoun.sentence.previous):
        nouns = _agreeing(pronoun, previous.words[-_REACH:], vocabulary)
    if not nouns and pronoun.in_condition:  # "When it is full, the tank ..."
        return _agreeing(pronoun, pronoun.after(_REACH), vocabulary)[:1]
    if pronoun.tag != "PRP$":
        return nouns
    if pronoun.at(-1).lower in ("and", "or") and pronoun.at(-2) in nouns and pronoun.at(-2).dep != "pobj":
        return [pronoun.at(-2)]  # "the file and its owner"
    people = [noun for noun in nouns if vocabulary["person-noun"].has(noun)]
    return people if pronoun.lower == "their" and len(people) == 1 else nouns


def _is_impersonal(word: Word) -> bool:
    later = word.after(7)
    for place, other in enumerate(later):
        if other.lower in _IMPERSONAL and (place == 0 or later[0].is_verb):
            return True
        if other.pos in ("ADJ", "VERB") and other.at(1).lower in ("to", "that", "whether", "for"):
            is_predicate = other.at(-1).lemma == "be" or word.at(-1).lemma == "make"
            if other.at(1).lower in ("that", "whether") or other.lower in ("easy", "hard", "difficult", "safe"):
                return is_predicate
    return False


def _agreeing(pronoun: Word, words: list[Word], vocabulary: Vocabulary) -> list[Word]:
    by_lemma: dict[str, Word] = {}
    for word in words:
        if is_phrase_head(word) and _agrees(pronoun, word, vocabulary) and not _is_excluded(pronoun, word):
            by_lemma.setdefault(word.lemma, word)
    nouns = list(by_lemma.values())
    if not nouns and pronoun.lower in _PLURALS:  # one person of either sex, or two things joined by "and"
        heads = [word for word in words if is_phrase_head(word)]
        return [word for word in heads if vocabulary["person-noun"].has(word) or word.dependents("conj")][:1]
    return nouns


def _agrees(pronoun: Word, noun: Word, vocabulary: Vocabulary) -> bool:
    is_person = vocabulary["person-noun"].has(noun)
    if pronoun.lower in _PEOPLE:
        return is_person and not noun.is_plural
    if noun.lower in _EITHER_NUMBER:
        return True
    if pronoun.lower in _PLURALS:
        return noun.is_plural
    # A client or an agent may well be a program.
    return not noun.is_plural and (not is_person or noun.lemma in ("client", "agent", "provider", "driver", "reader"))


def _is_excluded(pronoun: Word, noun: Word) -> bool:
    """By grammar: an object pronoun cannot be its own verb's subject, and "in case of" names no thing."""
    if noun.dep == "pobj" and noun.at(-1).pos == "ADP" and noun.at(1).pos in ("ADP", "PART") and not noun.is_plural:
        return True
    if noun.at(-1).is_number or noun.lower in ("ability", "capability", "possibility", "means"):
        return True
    if pronoun.dep == "dobj" and noun.dep == "nsubj":
        verb = pronoun.head
        while verb is not noun.head and verb.dep in ("conj", "xcomp", "acomp"):
            verb = verb.head
        return verb is noun.head
    return False
