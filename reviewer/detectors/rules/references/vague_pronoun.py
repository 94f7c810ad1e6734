from collections.abc import Iterator

from reviewer.detectors.rules.references.antecedents import antecedents, is_referring
from reviewer.detectors.rules.rule import Hit, Rule, alternatives, hit, rewrite
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import BINDING
from reviewer.language.nouns import name_of
from reviewer.language.syntax import Statement, Word
from reviewer.model.rule_info import RuleInfo

_SHOWN = 4


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        if not is_referring(word):
            continue
        rivals = antecedents(word, vocabulary)
        del rivals[1 : 1 - _SHOWN]  # keeps the first, which is usually the subject, and the nearest
        names = [name_of(rival) for rival in rivals]
        if not rivals:
            question = f"Who or what does “{word.text}” stand for?"
            yield hit(word, f"Nothing in this row says what “{word.text}” stands for.", question)
        elif len(rivals) > 1:
            yield hit(
                word,
                f"“{word.text}” could stand for {alternatives(names)}.",
                f"Does “{word.text}” mean {alternatives(names)}?",
                basis="|".join(sorted(rival.lemma for rival in rivals)),
                fixes=[rewrite(word, _in_place_of(word, rival)) for rival in rivals],
                # "When the pump has filled the tank, it shall stop": readers take the earlier subject.
                light=word.at(1).lower in BINDING and rivals[0].dep == "nsubj",
            )


def _in_place_of(pronoun: Word, noun: Word) -> str:
    first, _, rest = (name := name_of(noun)).partition(" ")
    if first in ("a", "an", "each", "every", "any", "all") and rest:
        name = rest if rest.startswith("the ") else f"the {rest}"
    if pronoun.tag == "PRP$":
        return f"{name}'" if name.endswith("s") and noun.is_plural else f"{name}'s"
    return name


RULE = Rule(
    RuleInfo(
        id="vague-pronoun",
        title="Vague pronoun",
        tier=3,
        explanation="A pronoun that could stand for two things, or for nothing in the row, makes the reader guess.",
        advice="Repeat the noun.",
        provenance=ISO,
        published=smells_study(0.26, 0.92),
    ),
    check=check,
    flags=(
        "The crane shall lift the container when [[it]] is stable.",
        "[[They]] shall be sealed.",
    ),
    passes=(
        "The crane shall report its position.",
        "It shall be possible to reverse the belt.",
        "The clerk shall scan the parcels and weigh them.",
    ),
)
