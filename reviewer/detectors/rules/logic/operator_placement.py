from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import HANDBOOK
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import is_modal, participle_after, verb_of
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        if word.lower not in ("only", "just", "solely", "even") or word.at(-1).lower in ("not", "-"):
            continue
        verb = verb_of(word)
        verb = participle_after(verb) or verb
        precedes_verb = is_modal(word.at(-1)) or word.at(-1).lower in ("be", "to")
        rest = _rest(verb)
        if precedes_verb and verb.is_verb and verb.lower != "be" and rest:
            question = f"Does “{word.text}” limit “{verb.text}” (and nothing else is done), or “{spell(rest)}”?"
            yield hit(
                word, f"“{word.text}” stands before the verb, so it does not show which words it limits.", question
            )


def _rest(verb: Word) -> list[Word]:
    rest: list[Word] = []
    for word in verb.after(8):
        if word.lower in (",", ".", ";", ":", "("):
            break
        rest.append(word)
    while rest and rest[-1].pos in ("DET", "ADP", "CCONJ", "PART", "AUX", "SCONJ"):
        rest.pop()
    return rest


RULE = Rule(
    RuleInfo(
        id="operator-placement",
        title="Placement of “only”",
        tier=3,
        explanation="“Only” limits the words that follow it, but writers tend to put it before the verb by habit,"
        " whatever they mean to limit.",
        advice="Move the word directly ahead of what it limits.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=("The cashier shall [[only]] refund damaged goods.",),
    passes=(
        "The cashier shall refund only damaged goods.",
        "Only the manager shall open the safe.",
        "The archive shall be read-only.",
    ),
)
