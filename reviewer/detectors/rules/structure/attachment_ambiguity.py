from collections.abc import Iterator

from reviewer.detectors.rules.quantities.amounts import has_measure
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import HANDBOOK
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.nouns import between, name_of
from reviewer.language.phrases import word_set
from reviewer.language.syntax import NOTHING, Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

# These tell how, when or from where to act, or else which thing. After others, both readings give the same product.
_PREPOSITIONS = word_set("with without near between during after before from as")
_NO_ACTIONS = word_set("be have include contain ensure verify check shall must minimise minimize reduce")
# As objects of a preposition, these can only describe the action.
_ADVERBIAL = word_set(
    """accordance addition advance basis behalf case compliance demand event example fashion format inside instance
    manner mode order outside purpose real regard request respect response result startup time way"""
)
_LONGEST = 6  # words


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for preposition in statement.words:
        cites = preposition.lower == "in" and preposition.at(1).lower == "accordance"  # the work, or its result?
        if not (cites or preposition.text in _PREPOSITIONS):  # with a capital it is part of a name
            continue
        noun = preposition.at(-1)
        verb = _verb_of_object(noun, vocabulary)
        if not verb.own or f"{verb.lemma} {preposition.lower}" in vocabulary["verb-preposition"]:
            continue
        if phrase := _phrase(preposition.at(2) if cites else preposition, vocabulary):
            said = spell(between(preposition, phrase[-1]))
            message = f"“{said}” has two readings: it goes with “{verb.text}”, or it describes “{name_of(noun)}”."
            yield hit(between(noun, phrase[-1]), message, kind=preposition.lower)


def _verb_of_object(noun: Word, vocabulary: Vocabulary) -> Word:
    """The verb whose direct object ends with this noun."""
    if not noun.is_noun or not noun.own or (vocabulary["units"].has(noun) and noun.at(-1).is_number):
        return NOTHING
    while noun.dep == "conj" or (noun.dep == "pobj" and noun.head.head.is_noun and noun.head.head.index < noun.index):
        noun = noun.head.head if noun.dep == "pobj" else noun.head
    verb = noun.head
    is_action = verb.is_verb and verb.lemma not in _NO_ACTIONS and verb.at(1).lower != "-" and verb.tag != "VBG"
    return verb if noun.dep == "dobj" and verb.index < noun.index and is_action else NOTHING


def _phrase(preposition: Word, vocabulary: Vocabulary) -> list[Word]:
    objects = preposition.dependents("pobj")
    if (
        not objects
        or objects[0].pos in ("PRON", "NUM", "PUNCT", "SYM")
        or preposition.at(1).text[1:2].isdigit()
        or not 0 < objects[0].index - preposition.index <= _LONGEST
    ):
        return []
    phrase = between(preposition, objects[0])
    is_adverbial = objects[0].lemma in _ADVERBIAL or (
        (objects[0].is_plural or has_measure(phrase)) and vocabulary["units"].has(objects[0])
    )
    return [] if is_adverbial else phrase


RULE = Rule(
    RuleInfo(
        id="attachment-ambiguity",
        title="Ambiguous attachment",
        tier=2,
        explanation="In “photograph the vehicle with the lamp” the last phrase may say how to act, or which thing is "
        "meant. The rule speaks only where the two would be built differently.",
        advice="Move the phrase to the front of the sentence, or write “by using …” or “that has …”.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=("The guard shall photograph the [[vehicle with the lamp]].",),
    passes=(
        "The guard shall record the number of the vehicle.",
        "The guard shall compare the face with the photograph.",
        "The guard shall open the gate within 10 seconds.",
        "The guard shall print a pass for each visitor.",
    ),
)
