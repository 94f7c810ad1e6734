from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import HANDBOOK
from reviewer.detectors.rules.terms import ordinary
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.nouns import MODIFIERS, noun_phrase
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

# Modifiers that narrow nothing.
_EMPTY = frozenset({"new", "more", "other", "additional", "further", "related", "associated", "specific", "specified"})
# Nouns that stay general even with a subject area ahead of them, as in "security measures".
_ALWAYS_GENERAL = frozenset({"measure", "mechanism", "feature", "functionality", "aspect", "opportunity", "thing"})
_MASS = word_set(
    "information info data stuff something functionality content feedback support maintenance training assistance"
)
_VAGUE_LISTS = ("weak-word", "ambiguous-modifier", "vague-amount")  # their words get a finding of their own
_NARROWS = word_set("of about on regarding concerning from as per according in")
_SPELLS_OUT = frozenset({":", "(", "including", "such", "like", "namely", "e.g.", "i.e.", "following"})


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    asked: set[str] = set()
    for match in ordinary("general-noun", statement, vocabulary):
        noun = match.last
        if match.entry in asked or not _is_required(noun) or _is_spelled_out(noun):
            continue
        asked.add(match.entry)
        words = noun_phrase(noun, determiner=False)
        if any(word.literal for word in words):
            continue
        message, question = (
            f"“{spell(words)}” does not say what is included.",
            f"Which {spell(words).lower() if words[0].index == 0 else spell(words)} exactly?",
        )
        is_bare = not noun.at(-1).is_noun and all(word.lower in _EMPTY for word in noun.dependents(*MODIFIERS))
        if is_bare or noun.lemma in _ALWAYS_GENERAL:
            yield hit(words, message, question, kind="bare")
        elif not any(word.lower in vocabulary[name] for word in words for name in _VAGUE_LISTS):
            yield hit(words, message, question, kind="topic")


def _is_required(noun: Word) -> bool:
    first = noun
    while first.dep == "conj":
        first = first.head
    is_object = first.dep in ("dobj", "nsubjpass", "attr")
    is_general = noun.is_plural or noun.lower in _MASS
    return noun.is_noun and is_object and is_general and not noun.in_condition and not noun.in_rationale


def _is_spelled_out(noun: Word) -> bool:
    later = noun.sentence.words[noun.index + 1 :]
    if noun.sentence.has_items or any(word.lower in _SPELLS_OUT for word in (*noun.before(3), *later)):
        return True
    is_aim = noun.at(1).lower in ("to", "for") and noun.lemma in _ALWAYS_GENERAL  # "measures to prevent theft"
    is_followed = noun.at(1).lower in _NARROWS or noun.at(1).tag in ("VBN", "WDT", "WRB") or noun.at(1).is_noun
    if not is_aim and (is_followed or noun.dependents("relcl", "acl", "appos", "poss", "nummod")):
        return True
    if any(other.at(1).lower == "of" for other in noun.conjuncts()):
        return True
    return any(
        word.lower in ("the", "this", "these", "that", "those", "each", "both") for word in noun.dependents("det")
    )


RULE = Rule(
    RuleInfo(
        id="underspecified-noun",
        title="Noun too general",
        tier=3,
        explanation="A general noun such as “information” or “features”, alone or with only a topic, leaves the "
        "content to the reader.",
        advice="Name the items, or refer to the place that lists them.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=(
        "The tracker shall send [[data]].",
        "The tracker shall keep [[vehicle information]].",
        "The portal shall apply [[fraud prevention measures]].",
    ),
    passes=(
        "The tracker shall send the position data.",
        "The tracker shall send data such as speed and heading.",
        "The panel shall show information about the next train.",
    ),
)
