import re

from reviewer.detectors.rules.templates.fitting import Misfit, template_rule
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

ROLE = re.compile(r"(?:^|[,.:] )as (?!soon|long|well|part|an? result|an? ,|an? i\b|,)\w")
GOAL = re.compile(
    r"\b(?:i|we) (?:\w+ly |do n.t |do not )?(?:want|need|would like|.d like|can|wish|am able|should|must)\b"
)
_BENEFIT = re.compile(r"\b(?:so that|so (?:i|we|my|our|the|they|it)|in order (?:to|that)|so as to|because) \w|, to \w")


def said(statement: Statement) -> str:
    return (
        " ".join(word.lower for word in statement.words[:200]).replace(" ,", ",").replace(" :", ":").replace(" .", ".")
    )


def fit(statement: Statement, vocabulary: Vocabulary) -> str | Misfit | None:
    if statement.is_item:  # such as an acceptance criterion
        return None
    text, words = said(statement), [word for word in statement.words if word.text[:1].isalnum()]
    if not ROLE.search(text):
        return Misfit("the role", words[:2], "The story does not say who wants this: “As a …”.")
    if not GOAL.search(text):
        return Misfit("the goal", words[:3], "The story does not say what is wanted: “I want …”.")
    if not _BENEFIT.search(text) and not statement.has_items:
        return Misfit("the benefit", words[-1:], "The story does not say why: “so that …”.")
    return "User story"


RULE = template_rule(
    RuleInfo(
        id="user-story-template",
        title="Does not fit the user story form",
        tier=2,
        explanation="A story names who wants something, what, and why. The finding names the part that is missing. "
        "A profile with the user story template switches it on.",
        advice="Write “As a role, I want goal, so that benefit”.",
        provenance="The Connextra form, in Cohn, User Stories Applied (2004)",
        on_by_default=False,
    ),
    fit,
    flags=(
        "[[I want]] to book a berth, so that I can sleep on the ferry.",
        "As a passenger, I want to book a [[berth]].",
        "[[As a passenger]], berth booking.",
    ),
    passes=(
        "As a passenger, I want to book a berth, so that I can sleep on the ferry.",
        "In order to sleep on the ferry, as a passenger I need a berth.",
    ),
)
