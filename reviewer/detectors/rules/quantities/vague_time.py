from collections.abc import Iterator

from reviewer.detectors.rules.quantities.amounts import amount_at
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.terms import ordinary
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import Match, word_set
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

_RATES = (
    "period",
    "regular",
    "routine",
    "frequen",
    "infrequen",
    "often",
    "occasion",
    "sometimes",
    "seldom",
    "rare",
    "contin",
    "constant",
    "time to",
    "bi",
)
_RECURRING = word_set("audit backup basis check interval patch report review scan test time update")
_BEFORE_LATER = word_set("or and agreed decided defined determined specified")
_DURATIONS = ("temporar", "momentar", "indefinite", "term", "for ")


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in ordinary("vague-time", statement, vocabulary):
        if not _is_about_time(match) or _is_timed(match, vocabulary):
            continue
        if any(part in match.entry for part in _RATES):
            kind, question, advice = "rate", "how often, at the least?", "Give the longest interval allowed."
        elif any(part in match.entry for part in _DURATIONS):
            kind, question, advice = "duration", "for how long?", "Give the duration, or the event that ends it."
        else:
            kind, question = "delay", "within what time, and counted from when?"
            advice = "Give the longest delay allowed, and the event that starts it."
        message = f"“{match.text}” names no time that a test could check."
        yield hit(match.words, message, f"“{match.text}”: {question}", advice=advice, kind=kind)


def _is_about_time(match: Match) -> bool:
    previous, following = match.first.at(-1), match.last.at(1)
    match match.entry:
        case "later":  # "version 8 or later", "no later than"; "be agreed later" is a placeholder
            return previous.lower not in _BEFORE_LATER and following.lower != "than" and match.first.pos == "ADV"
        case "regular":
            return following.lemma in _RECURRING or (
                following.lemma.endswith(("ion", "ment", "ance", "ing")) and following.lemma != "expression"
            )
        case "immediate" | "immediately":  # of position
            return following.lemma not in ("above", "below", "adjacent", "behind", "precede", "vicinity", "supervisor")
        case "at once":  # meaning "together"
            return not any(word.is_plural for word in match.first.before(3))
    return previous.lower not in ("how", "most", "least") and following.lemma != "clock"


def _is_timed(match: Match, vocabulary: Vocabulary) -> bool:
    nearby = (*match.first.before(4), *match.last.after(14))
    return any(
        len(amount_at(word, vocabulary)) > 1 or word.lower in ("hourly", "daily", "weekly", "monthly")
        for word in nearby
    )


RULE = Rule(
    RuleInfo(
        id="vague-time",
        title="Non-specific time",
        tier=3,
        explanation="“Periodically”, “immediately” and “soon” name no interval and no deadline.",
        advice="Give the interval or the longest delay, and the event that it is counted from.",
        provenance=f"{INCOSE}, R35",
    ),
    check=check,
    in_rationale_field=True,
    flags=(
        "The meter shall report its reading [[regularly]].",
        "The siren shall sound [[immediately]].",
    ),
    passes=(
        "The meter shall report its reading periodically, every 15 min.",
        "The valve shall close as soon as the tank is full.",
        "The app shall run on release 12 or later.",
    ),
)
