from collections.abc import Iterator

from reviewer.detectors.rules.references.antecedents import antecedents, is_referring
from reviewer.detectors.rules.rule import Hit, Rule, alternatives, hit
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import BINDING, is_modal
from reviewer.language.nouns import name_of
from reviewer.language.syntax import Statement, Word
from reviewer.model.rule_info import RuleInfo

_SHOWN = 4


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    asked: set[str] = set()
    for word in statement.words:
        if not is_referring(word):
            continue
        rivals = antecedents(word, vocabulary)
        del rivals[1 : 1 - _SHOWN]  # keeps the first, which is usually the subject, and the nearest
        basis = "|".join(sorted(rival.lemma for rival in rivals))
        if len(rivals) == 1 or basis in asked or _is_plain(word, rivals):
            continue
        asked.add(basis)  # one answer settles the row's later pronouns too
        if not rivals:
            question = f"Who or what does “{word.text}” stand for?"
            yield hit(word, f"Nothing in this row says what “{word.text}” stands for.", question, kind="no noun")
        else:
            names = alternatives([name_of(rival).removeprefix("that ") for rival in rivals])
            # "When the pump has filled the tank, it shall stop": readers take the earlier subject.
            kind = "subject" if word.at(1).lower in BINDING and rivals[0].dep == "nsubj" else "several nouns"
            message = f"“{word.text}” fits more than one thing in this row."
            is_open = word.lower == "this"  # it can also stand for a whole statement
            question = f"What exactly does “{word.text}” stand for?" if is_open else f"Does “{word.text}” mean {names}?"
            yield hit(word, message, question, basis=basis, kind=kind)


def _is_plain(pronoun: Word, rivals: list[Word]) -> bool:
    """It opens a sentence and goes on about the last one's subject, or its sentence obliges nobody."""
    sentence = pronoun.sentence
    if sentence.previous and not any(map(is_modal, sentence.words)):
        return True
    goes_on = bool(rivals) and rivals[0].sentence is not sentence and rivals[0].dep in ("nsubj", "nsubjpass")
    return (goes_on and pronoun.dep.startswith("nsubj")) or (not rivals and pronoun.tag == "PRP$")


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
        "The crane shall lift the container. It shall sound the horn.",
    ),
)
