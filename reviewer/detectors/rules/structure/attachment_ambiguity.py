from collections.abc import Iterator

from reviewer.detectors.rules.quantities.amounts import has_measure
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import HANDBOOK
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.nouns import between, name_of
from reviewer.language.phrases import word_set
from reviewer.language.syntax import NOTHING, Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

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
    "through": "how",
    "via": "how",
    "across": "where",
    "as": "in what role",
    "from": "from where",
    "for": "for whom or what",
}
_SHARPLY_DIFFERENT = word_set("with without near")
# As objects of a preposition, these can only describe the action.
_ADVERBIAL = word_set(
    """accordance addition advance basis behalf case compliance demand event example fashion format inside instance
    manner mode order outside purpose real regard request respect response result startup time way"""
)
_LONGEST = 6  # words


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    chain: list[list[Word]] = []  # phrases that follow on from each other are one finding
    for preposition in statement.words:
        if phrase := _doubtful_phrase(preposition, vocabulary):
            if chain and preposition.at(-1) not in chain[-1]:
                yield _hit(chain)
                chain = []
            chain.append(phrase)
    if chain:
        yield _hit(chain)


def _hit(chain: list[list[Word]]) -> Hit:
    phrase = next((phrase for phrase in chain if phrase[0].lower in _SHARPLY_DIFFERENT), chain[0])
    preposition, noun = phrase[0], phrase[0].at(-1)
    role = f"{_ROLES[preposition.lower]} to {_verb_before(noun).lemma}"
    message = f"“{spell(phrase)}” can say {role}, or can describe “{name_of(noun)}”."
    words = between(chain[0][0].at(-1), chain[-1][-1])
    return hit(words, message, light=True)


def _doubtful_phrase(preposition: Word, vocabulary: Vocabulary) -> list[Word]:
    if preposition.text not in _ROLES:  # with a capital it is part of a name, such as "Power On Reset"
        return []
    noun = preposition.at(-1)
    if (noun.lemma in _ADVERBIAL and noun.at(-1).pos == "ADP") or (
        vocabulary["units"].has(noun) and noun.at(-1).is_number
    ):
        return []
    verb = _verb_before(noun)
    if preposition.at(1).lower == "accordance" and verb.own:  # must the work conform, or its result?
        return between(preposition, preposition.at(2)) + _phrase(preposition.at(2), vocabulary)[1:]
    if not verb.own or f"{verb.lemma} {preposition.lower}" in vocabulary["verb-preposition"]:
        return []
    return _phrase(preposition, vocabulary)


def _verb_before(noun: Word) -> Word:
    """The verb whose object ends with this noun."""
    if not noun.is_noun or not noun.own:
        return NOTHING
    while noun.dep == "conj" or (noun.dep == "pobj" and noun.head.head.is_noun and noun.head.head.index < noun.index):
        noun = noun.head.head if noun.dep == "pobj" else noun.head
    verb = noun.head.head if noun.dep == "pobj" else noun.head
    return (
        verb
        if noun.dep in ("dobj", "pobj") and verb.index < noun.index and verb.is_verb and verb.lemma != "be"
        else NOTHING
    )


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
        "meant. In whole specifications one reading is nearly always the plain one, so these findings are light.",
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
