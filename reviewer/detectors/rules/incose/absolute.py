from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.terms import ordinary
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

_PROMISES = ("availab", "reliab", "accura", "uptime", "secur", "correct")


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in ordinary("absolute", statement, vocabulary):
        if not match.first.in_condition:
            yield hit(match.words, f"No test can show “{match.text}”.")
    for word in statement.words:
        nearby = (*word.before(5), *word.after(5))
        is_promise = any(other.lower == "time" or other.lower.startswith(_PROMISES) for other in nearby)
        if word.text == "100" and word.at(1).lower in ("%", "percent") and is_promise:
            yield hit([word, word.at(1)], "No test can show 100%.")


RULE = Rule(
    RuleInfo(
        id="absolute",
        title="Absolute",
        tier=2,
        explanation="“Always”, “never” and 100% availability would take a test that never ends.",
        advice="Give a figure that can be reached and measured.",
        provenance=f"{INCOSE}, R26",
        on_by_default=False,
    ),
    check=check,
    flags=("The beacon shall [[always]] shine.", "The beacon shall have [[100%]] availability."),
    passes=("The beacon shall shine for 99.9% of each night.", "The charger shall stop at 100% charge."),
)
