from collections.abc import Iterator

from reviewer.detectors.rules.obligations import carriers
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import participle_after, subject_of, verb_of
from reviewer.language.nouns import between, name_of
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

# These describe a state or a constraint, and no action that somebody must take.
_STATES = word_set(
    """able allow authorise authorize base compose comprise configure connect consider design enable equip expect
    fit intend limit locate make mount permit prohibit rate relate require provide restrict use situate suit write"""
)


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for sentence in statement.sentences:
        for modal in carriers(sentence, vocabulary):
            verb = verb_of(modal)
            action = participle_after(verb)
            if action is None or not action.checkable or action.lemma in _STATES or _names_agent(action):
                continue
            subject = subject_of(modal)
            what = f"{name_of(subject)} {'are' if subject.is_plural else 'is'}" if subject else "this is"
            question = f"Who or what must see to it that {what} {action.lower}?"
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
        explanation="“Shall be archived” does not say who must do it. The provenance is weak: ISO 29148 does not list "
        "the passive as a fault and the smells study did not measure it, so this rule only asks.",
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
