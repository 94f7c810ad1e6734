from collections.abc import Iterator

from reviewer.language.nouns import between, name_of
from reviewer.language.syntax import Statement, spell
from reviewer.model.rule_info import RuleInfo
from reviewer.rules.rule import Hit, Rule, hit
from reviewer.rules.sources import HANDBOOK
from reviewer.rules.vocabulary import Vocabulary


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        noun = word.at(-1)
        objects = word.dependents("pobj")
        if word.lower == "with" and noun.dep == "dobj" and noun.is_noun and objects and objects[0].index > word.index:
            phrase = between(word, objects[0])
            message = f"This can mean “{noun.head.text} {spell(phrase)}”, or “{name_of(noun)} {spell(phrase)}”."
            yield hit(phrase, message)


RULE = Rule(
    RuleInfo(
        id="attachment-ambiguity",
        title="Ambiguous attachment",
        tier=2,
        explanation="In “photograph the vehicle with the lamp” the last phrase may say how to act, or which thing is "
        "meant.",
        advice="Move the phrase to the front, or write “by using …” or “that has …”.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=("The guard shall photograph the vehicle [[with the lamp]].",),
    passes=("The guard shall record the number of the vehicle.",),
)
