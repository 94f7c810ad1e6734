from collections.abc import Iterator

from reviewer.detectors.rules.obligations import carriers
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import participle_after, subject_of, verb_of
from reviewer.language.nouns import between, name_of
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for sentence in statement.sentences:
        for modal in carriers(sentence, vocabulary):
            verb = verb_of(modal)
            action = participle_after(verb)
            if (
                action is None
                or verb.at(1).lower == "well"
                or not action.checkable
                or not vocabulary["duty-verb"].has(action)
                or _names_agent(action)
            ):
                continue
            subject = subject_of(modal)
            what = f"“{name_of(subject)}”" if subject and subject.is_noun else "it"
            question = (
                f"Who must {action.lemma}{' up' * (action.at(1).lower == 'up')} {what}: the product, or which person?"
            )
            yield hit(between(verb, action), f"“{spell(between(verb, action))}” names nobody who must act.", question)
            return


def _names_agent(action: Word) -> bool:
    later = action.sentence.words[action.index + 1 :]
    return any(word.lower == "by" and not word.in_condition and word.at(1).tag != "VBG" for word in later)


RULE = Rule(
    RuleInfo(
        id="passive-voice",
        title="Passive obligation",
        tier=3,
        explanation="“Shall be archived” does not say who must do it. The rule asks only about actions that could be "
        "the product's or a person's. ISO 29148 does not count the passive as a fault, so this is never more than a "
        "question.",
        advice="Make the responsible system or person the subject.",
        provenance=f"{INCOSE}, R2",
    ),
    check=check,
    flags=("Expired badges shall [[be destroyed]].",),
    passes=(
        "Expired badges shall be destroyed by the guard.",
        "When a badge is scanned, the gate shall open.",
        "The guard shall destroy badges that are expired.",
        "The load shall be limited to 400 kg.",
    ),
)
