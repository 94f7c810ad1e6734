from collections.abc import Iterator

from reviewer.detectors.rules.obligations import has_obligation, is_note
from reviewer.detectors.rules.rule import Hit, Rule, hit, rewrite
from reviewer.detectors.rules.templates.conventions import convention_facts, judge_documents
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import MODALS, main_modals
from reviewer.language.phrases import Match, word_set
from reviewer.language.syntax import Statement
from reviewer.model.finding import Fix
from reviewer.model.rule_info import RuleInfo

# Beside a real obligation, these explain it and do not try to be one.
_DESCRIPTIVE = frozenset({"can", "could", "will", "would", "might"})
# "May be different" is not "shall be different", so these get no fix.
_PERMITS = word_set("may might can could would")
_FORETELLS = word_set("need have necessary probably likely possibly usually typically want or")
_IF_PERMITTED = "Must the product make this possible? Then write “{0} allow”. If it only explains, move it to a note."


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    is_bound = any(has_obligation(sentence, vocabulary) for sentence in statement.sentences)
    modals = {modal for sentence in statement.sentences for modal in main_modals(sentence)}
    for match in vocabulary["weak-modal"].find(statement.words):
        word = match.first
        if (
            match.entry in vocabulary.obligation_words
            or not word.text.isalpha()
            or word.in_condition
            or is_note(word.sentence)
        ):
            continue
        if word.lower in MODALS and (word not in modals or (is_bound and match.entry in _DESCRIPTIVE)):
            continue
        if word.lower not in MODALS and has_obligation(word.sentence, vocabulary):
            continue
        is_able = match.entry in _PERMITS
        yield hit(
            match.words,
            f"“{match.text}” leaves open whether this is required.",
            fixes=[] if is_able else _fixes(match, vocabulary),
            advice=_IF_PERMITTED.format(vocabulary.obligation_words[0])
            if is_able and vocabulary.obligation_words
            else "",
            kind=match.entry if word.lower in MODALS else "phrase",
        )


def _fixes(match: Match, vocabulary: Vocabulary) -> list[Fix]:
    following = match.last.at(1)
    modals = [word for word in vocabulary.obligation_words if word in MODALS][:1]
    if not _FORETELLS.isdisjoint(word.lower for word in match.last.after(2)) or match.first.at(-1).lower in (
        "as",
        "or",
        "/",
    ):
        return []
    if following.lower in ("not", "n't") and following.start == match.last.end:  # "shouldn't"
        return [rewrite([*match.words, following], f"{modal} not") for modal in modals]
    takes_verb = match.first.lower in MODALS or match.last.lower == "to"
    return [rewrite(match.words, modal) for modal in modals if takes_verb]


RULE = Rule(
    RuleInfo(
        id="weak-modal",
        title="Weak modal verb",
        tier=1,
        explanation="Words such as “should”, “may” and “will” let a supplier treat the requirement as optional, or as a"
        " mere statement of intent. A document in which most rows have no obligation word binds nobody, and gets one"
        " finding for them all. Only that finding blocks. If that is meant, dismiss it or choose another profile.",
        advice="Write “shall” if it is required. If it is a wish, record that as the requirement's priority.",
        provenance="ISO/IEC/IEEE 29148:2011, 5.2.4",
    ),
    check=check,
    facts=convention_facts,
    check_document=judge_documents,
    flags=(
        "The barrier [[should]] close after each vehicle.",
        "The clerk [[may]] reprint a receipt.",
        "The pump [[is expected to]] deliver 5 l/min.",
        "[[Export orders]] ¶ Import orders ¶ Labels should be printed ¶ Void labels ¶ Track parcels",
    ),
    passes=(
        "The barrier shall close after each vehicle.",
        "The permit shall expire on 31 May 2031.",
        "The display shall list the faults that may stop the engine.",
        "Should the belt slip, the motor shall stop.",
        "The logger shall record CAN errors.",
    ),
)
