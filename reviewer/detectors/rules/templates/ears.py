from reviewer.detectors.rules.rule import rewrite
from reviewer.detectors.rules.templates.fitting import (
    Misfit,
    fit_obligations,
    lacks_system,
    late_condition,
    says_nothing_after,
    template_rule,
)
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import subject_of
from reviewer.language.syntax import Statement, Word
from reviewer.model.finding import Fix
from reviewer.model.rule_info import RuleInfo

# For each keyword: its pattern, the part that follows it, and its place in a complex requirement.
_KEYWORDS = {
    "where": ("Optional feature", "the feature", 0),
    "while": ("State-driven", "the state", 1),
    "when": ("Event-driven", "the trigger", 2),
    "if": ("Unwanted behaviour", "the trigger", 2),
}
_STAND_INS = {"whenever": "when", "once": "when", "whilst": "while", "wherever": "where"}


def fit(statement: Statement, vocabulary: Vocabulary) -> str | Misfit | None:
    return fit_obligations(statement, vocabulary, _fit_sentence)


def _fit_sentence(modal: Word, vocabulary: Vocabulary) -> str | Misfit:
    ahead = modal.sentence.words[: modal.index]
    keywords = [word for word in ahead if word.lower in _KEYWORDS and _opens_clause(word)]
    if misfit := _lacks_condition(ahead, keywords) or lacks_system(modal, vocabulary):
        return misfit
    if says_nothing_after(modal, modal.sentence):
        return Misfit("the response", [modal], f"Nothing follows “{modal.text}”: the system's response is missing.")
    if misfit := late_condition(modal) or _lacks_then(modal, keywords):
        return misfit
    patterns = {_KEYWORDS[word.lower][0] for word in keywords}
    return "Complex" if len(patterns) > 1 else next(iter(patterns), "Ubiquitous")


def _opens_clause(word: Word) -> bool:
    previous = word.at(-1)
    return not word.literal and (
        not previous.text.isalpha() or previous.lower in ("and", "or") or previous.in_condition
    )


def _lacks_condition(ahead: list[Word], keywords: list[Word]) -> Misfit | None:
    if ahead and ahead[0].in_condition and ahead[0].lower not in _KEYWORDS:
        fixes = (rewrite(ahead[0], _STAND_INS[ahead[0].lower]),) if ahead[0].lower in _STAND_INS else ()
        return Misfit("a keyword", ahead[:1], "An EARS condition starts with “when”, “while”, “if” or “where”.", fixes)
    for earlier, word in zip([None, *keywords], keywords, strict=False):
        _, part, place = _KEYWORDS[word.lower]
        if word.at(1).lower in (",", "then") or word is ahead[-1]:
            return Misfit(part, [word], f"“{word.text}” must be followed by {part}.")
        if earlier and _KEYWORDS[earlier.lower][2] > place:
            return Misfit("the order of clauses", [word], f"EARS puts “{word.lower}” before “{earlier.lower}”.")
    return None


def _lacks_then(modal: Word, keywords: list[Word]) -> Misfit | None:
    unwanted = [word for word in keywords if word.lower == "if"]
    ahead = modal.sentence.words[: modal.index]
    if not unwanted or any(word.lower == "then" for word in ahead):
        return None
    subject = subject_of(modal)
    first = subject.subtree()[0] if subject else modal
    fixes = (Fix("Add “then”", first.start, first.start, "then "),) if subject and first.at(-1).lower == "," else ()
    message = "Unwanted behaviour is written “If …, then the system shall …”. An expected event takes “when”."
    return Misfit("“then”", unwanted[:1], message, (*fixes, rewrite(unwanted[0], "when")))


RULE = template_rule(
    RuleInfo(
        id="ears-template",
        title="Does not fit EARS",
        tier=2,
        explanation="EARS builds every requirement from a few clauses in a fixed order: where a feature is present, "
        "while a state holds, when or if something happens, the system shall respond. The finding names the part that "
        "is missing. A profile with the EARS template switches it on.",
        advice="Write “[Where feature,] [while state,] [when trigger, | if trigger, then] the system shall response”.",
        provenance="Mavin, Wilkinson, Harwood and Novak, Easy Approach to Requirements Syntax (2009)",
        on_by_default=False,
    ),
    fit,
    flags=(
        "[[If]] the belt slips, the winder shall stop.",
        "The winder shall stop [[when]] the reel is full.",
        "When the reel is full, [[it]] shall stop.",
        "[[After]] a jam, the winder shall reverse.",
        "When the reel is full, [[while]] the guard is shut, the winder shall cut the thread.",
    ),
    passes=(
        "The winder shall count each turn.",
        "While the guard is shut, when the reel is full, the winder shall cut the thread.",
        "If the belt slips, then the winder shall stop.",
        "Where a brake is fitted, the winder shall stop within 1 s.",
    ),
)
