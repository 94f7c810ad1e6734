from collections.abc import Iterator

from reviewer.language.nouns import between, name_of
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo
from reviewer.rules.quantities.amounts import has_measure
from reviewer.rules.rule import Hit, Rule, hit
from reviewer.rules.sources import HANDBOOK
from reviewer.rules.vocabulary import Vocabulary

# What each preposition would say about the action.
_ROLES = {
    "with": "how",
    "without": "how",
    "in": "where",
    "on": "where",
    "at": "where",
    "near": "where",
    "inside": "where",
    "within": "where",
    "under": "where",
    "over": "where",
    "between": "where",
    "during": "when",
    "after": "when",
    "before": "when",
    "from": "from where",
    "for": "for whom or what",
}
_SHARPLY_DIFFERENT = word_set("with without near")
# As objects of a preposition, these can only describe the action.
_ADVERBIAL = word_set(
    """accordance addition advance basis behalf case compliance demand event example fashion format instance manner
    mode order purpose real regard request respect response startup time way"""
)
_NOT_ACTIONS = word_set("be have")
_LONGEST = 5  # words


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for preposition in statement.words:
        verb = _verb_before(preposition.at(-1)) if preposition.lower in _ROLES else None
        if verb is None or f"{verb.lemma} {preposition.lower}" in vocabulary["verb-preposition"]:
            continue
        if phrase := _phrase(preposition, vocabulary):
            said, thing = spell(phrase), name_of(preposition.at(-1))
            message = f"“{said}” can say {_ROLES[preposition.lower]} to {verb.lemma}, or can describe “{thing}”."
            yield hit([preposition.at(-1), *phrase], message, light=preposition.lower not in _SHARPLY_DIFFERENT)


def _verb_before(noun: Word) -> Word | None:
    """The verb whose object ends with this noun."""
    if not noun.is_noun or not noun.own:
        return None
    while noun.dep == "conj" or (noun.dep == "pobj" and noun.head.head.is_noun and noun.head.head.index < noun.index):
        noun = noun.head.head if noun.dep == "pobj" else noun.head
    verb = noun.head.head if noun.dep == "pobj" else noun.head
    return (
        verb
        if noun.dep in ("dobj", "pobj") and verb.index < noun.index and verb.is_verb and verb.lemma not in _NOT_ACTIONS
        else None
    )


def _phrase(preposition: Word, vocabulary: Vocabulary) -> list[Word]:
    objects = preposition.dependents("pobj")
    if not objects or not objects[0].is_noun or not 0 < objects[0].index - preposition.index <= _LONGEST:
        return []
    phrase = between(preposition, objects[0])
    is_adverbial = objects[0].lemma in _ADVERBIAL or vocabulary["units"].has(objects[0]) or has_measure(phrase)
    return [] if is_adverbial or any(word.lower in ("each", "every") for word in phrase) else phrase


RULE = Rule(
    RuleInfo(
        id="attachment-ambiguity",
        title="Ambiguous attachment",
        tier=2,
        explanation="In “photograph the vehicle with the lamp” the last phrase may say how to act, or which thing is "
        "meant. With prepositions whose two readings tend to come to the same thing, the finding is light.",
        advice="Move the phrase to the front of the sentence, or write “by using …” or “that has …”.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=("The guard shall photograph the [[vehicle with the lamp]].",),
    passes=(
        "The guard shall record the number of the vehicle.",
        "The guard shall compare the face with the photograph.",
        "The guard shall open the gate within 10 seconds.",
    ),
)
