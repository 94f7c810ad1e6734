import re
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

_PAIR = re.compile(r"(?<![\w/.:])([^\W\d_]{2,40}) ?/ ?([^\W\d_]{2,40})(?:/[^\W\d_]{2,40}){0,9}(?![\w/]|\.\w)")


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    units = vocabulary["units"]
    for found in _PAIR.finditer(statement.text):
        is_unit = found[1].lower() in units or found[2].lower() in units
        is_name = found[0].isupper() or found[0].lower() in vocabulary.glossary
        if not (is_unit or is_name or found[0].lower() == "and/or"):  # which has a rule of its own
            words = [word for word in statement.words if word.start < found.end() and found.start() < word.end]
            yield hit(words, f"The slash in “{found[0]}” can mean “and”, “or” or “also called”.")


RULE = Rule(
    RuleInfo(
        id="oblique-symbol",
        title="Slash between words",
        tier=2,
        explanation="A slash may mean “and”, “or”, “per” or “also called”. Units, fractions, paths and names such as "
        "TCP/IP are left alone.",
        advice="Write the word that the slash stands for.",
        provenance=f"{INCOSE}, R17",
        on_by_default=False,
    ),
    check=check,
    flags=("The panel shall alert the [[owner/tenant]].",),
    passes=("The tram shall reach 70 km/h.", "The panel shall use TCP/IP."),
)
