import re

from reviewer.detectors.rules.templates.fitting import (
    Misfit,
    fit_obligations,
    lacks_system,
    late_condition,
    says_nothing_after,
    template_rule,
)
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import verb_of
from reviewer.language.syntax import Statement, Word
from reviewer.model.rule_info import RuleInfo

_INTERACTION = re.compile(r"provide (?:(.*?) )??(?:with )?the (?:ability|capability|possibility) to\b")


def fit(statement: Statement, vocabulary: Vocabulary) -> str | Misfit | None:
    return fit_obligations(statement, vocabulary, _fit_sentence)


def _fit_sentence(modal: Word, vocabulary: Vocabulary) -> str | Misfit:
    if misfit := lacks_system(modal, vocabulary):
        return misfit
    pattern, verb = "Autonomous", verb_of(modal)
    said = " ".join(word.lower for word in [verb, *verb.after(20)])
    last = modal  # the word before the process verb
    if said.startswith("be able to"):
        pattern, last = "Interface", verb.at(2)
    elif offer := _INTERACTION.match(said):
        pattern, last = "User interaction", verb.at(offer[0].count(" "))
        if offer[1] in (None, "with") or not offer[1]:
            return Misfit("the actor", [verb], "The template says who is given the ability: “provide WHOM with …”.")
    process = verb_of(last)
    if says_nothing_after(last, modal.sentence):
        return Misfit("the process verb", [last], f"Nothing follows “{last.text}”: the process verb is missing.")
    if process.lower in ("be", "have"):
        return Misfit("the process verb", [process], f"“{process.text}” names no process that the system carries out.")
    if says_nothing_after(process, modal.sentence):
        return Misfit("the object", [process], f"The template says what the system is to {process.lower}.")
    return late_condition(modal) or pattern


RULE = template_rule(
    RuleInfo(
        id="rupp-template",
        title="Does not fit Rupp's template",
        tier=2,
        explanation="Rupp's template has the system carry out a process on an object: by itself, for a user, or in "
        "answer to another system. The finding names the part that is missing. A profile with that template switches "
        "it on.",
        advice="Write “[Condition,] the system shall [provide whom with the ability to | be able to] process object”.",
        provenance="Rupp and the SOPHISTs, the MASTeR template",
        on_by_default=False,
    ),
    fit,
    flags=(
        "The kiosk shall [[provide]] the ability to print a map.",
        "The kiosk shall [[print]].",
        "The [[visitor]] shall be able to print a map.",
        "The map shall [[be printed]] in colour.",
    ),
    passes=(
        "The kiosk shall print a map.",
        "The kiosk shall provide the visitor with the ability to print a map.",
        "If the museum is open, the kiosk shall be able to receive bookings.",
    ),
)
