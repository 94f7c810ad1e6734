from reviewer.detectors.rules.templates.fitting import Misfit, says_nothing_after, template_rule
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

CHECKING_VERBS = ("verify", "check", "confirm", "ensure")


def fit(statement: Statement, vocabulary: Vocabulary) -> str | Misfit | None:
    if statement.is_item:
        return None
    verbs = {*CHECKING_VERBS, *(phrase.split()[0] for phrase in vocabulary.obligation_words if phrase)} - {
        "shall",
        "must",
    }
    for word in statement.words:
        if word.lower in verbs and not word.at(-1).text.isalpha():  # it may follow a condition and a comma
            last = word.at(1) if word.at(1).lower == "that" else word
            if says_nothing_after(last, word.sentence):
                return Misfit("the claim", [word], "The check does not say what must be true.")
            return "Check"
    return Misfit("“verify that”", statement.words[:2], "A check starts with “Verify that”.")


RULE = template_rule(
    RuleInfo(
        id="checklist-template",
        title="Does not fit the checklist form",
        tier=2,
        explanation="Each entry of a checklist tells a tester to verify one claim. A profile with the checklist "
        "template switches it on.",
        advice="Write “Verify that claim”.",
        provenance="The form of checklists such as the OWASP Application Security Verification Standard",
        on_by_default=False,
    ),
    fit,
    flags=("[[Spare keys]] are in the safe.", "[[Verify]] that"),
    passes=("Verify that the spare keys are in the safe.", "If the site has a safe, check that it is locked."),
)
