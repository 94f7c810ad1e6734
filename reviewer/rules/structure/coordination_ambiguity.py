from collections.abc import Iterator

from reviewer.language.nouns import between, is_phrase_head
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo
from reviewer.rules.rule import Hit, Rule, hit
from reviewer.rules.sources import HANDBOOK
from reviewer.rules.terms import is_term
from reviewer.rules.vocabulary import Vocabulary

# These cover both nouns by convention, or say too little to be worth a question.
_WEAK_MODIFIERS = frozenset(
    {"other", "own", "following", "same", "such", "various", "multiple", "different", "first", "last"}
)


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        if (
            word.lower in ("and", "or")
            and word.at(-1).is_noun
            and not word.in_rationale
            and (found := _shared_modifier(word, statement, vocabulary))
        ):
            yield found


def _shared_modifier(joint: Word, statement: Statement, vocabulary: Vocabulary) -> Hit | None:
    first, second, modifier = joint.at(-1), joint.at(1), joint.at(-2)
    if not second.is_noun or not is_phrase_head(second) or first.is_plural != second.is_plural:
        return None
    if (
        (modifier.dep != "amod" and modifier.tag != "VBN")
        or modifier.lower in _WEAK_MODIFIERS
        or is_term(modifier, statement, vocabulary)
    ):
        return None
    a, b = spell([modifier, first]), second.text
    message = f"This can mean “{a} {joint.text} {modifier.text} {b}”, or “{b} {joint.text} {a}”."
    return hit(between(modifier, second), message)


RULE = Rule(
    RuleInfo(
        id="coordination-ambiguity",
        title="Ambiguous coordination",
        tier=2,
        explanation="In “sealed boxes and crates” the modifier may cover both nouns or only the nearer one.",
        advice="Repeat the modifier, or put the unmodified noun first.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=("The porter shall load [[sealed boxes and crates]].",),
    passes=(
        "The porter shall load sealed boxes and sealed crates.",
        "The porter shall load crates and sealed boxes.",
    ),
)
