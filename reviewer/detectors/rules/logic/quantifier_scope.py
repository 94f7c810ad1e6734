from collections.abc import Iterator

from reviewer.detectors.rules.obligations import carriers
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import HANDBOOK
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import subject_of
from reviewer.language.nouns import between, name_of
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

_SETTLED = frozenset({"own", "same", "single", "separate", "unique", "common", "shared", "different", "dedicated"})
# Nouns for a manner or an amount, of which nobody asks "the same one?".
_NOT_THINGS = frozenset({"manner", "way", "minimum", "maximum", "period", "time", "basis", "number", "range", "rate"})


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for sentence in statement.sentences:
        for modal in carriers(sentence, vocabulary):
            subject = subject_of(modal)
            quantifiers = subject.dependents("det", "predet") if subject else []
            word = next((word for word in quantifiers if word.lower in ("all", "every", "both")), None)
            if subject is None or word is None or not word.checkable:
                continue
            group = spell(between(word.at(1), subject))
            if modal.at(1).lower == "not":
                question = f"Does this hold for none of the {group}, or only not for every one?"
                yield hit(word, f"“{word.text} … not” has two readings.", question)
            elif thing := _single_thing(modal):
                question = f"Is there one {thing.text} for {word.lower} {group} together, or one for each?"
                yield hit(word, f"“{word.text}” does not say whether “{name_of(thing)}” is shared.", question)


def _single_thing(modal: Word) -> Word | None:
    later = modal.after(12)
    if any(word.lower in _SETTLED for word in later):
        return None
    for word in later:
        is_indefinite = any(child.lower in ("a", "an", "one") for child in word.dependents("det", "nummod"))
        if is_indefinite and word.dep in ("dobj", "pobj") and word.lemma not in _NOT_THINGS:
            return None if word.in_condition or word.in_rationale else word
    return None


RULE = Rule(
    RuleInfo(
        id="quantifier-scope",
        title="Quantifier scope",
        tier=3,
        explanation="In “all doors shall have a key” there may be one key for all of them, or one for each. “All … not”"
        " may mean none, or only not every one.",
        advice="Write “each … its own” or “all … the same”.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=(
        "[[All]] cabins shall have a key.",
        "[[All]] valves shall not open.",
    ),
    passes=(
        "Each cabin shall have its own key.",
        "All cabins shall use the same key.",
        "All cabins shall be heated.",
    ),
)
