import re
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.segments import link_targets
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

_BRACKETS = re.compile(r"(?<!\w)\(([^()]{1,300})\)")
_WORD = re.compile(r"\b[a-z]{3,}\b")


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    links = link_targets(statement.text)
    for found in _BRACKETS.finditer(statement.text):
        words = [word for word in statement.words if found.start() <= word.start < found.end()]
        is_prose = any(name not in vocabulary["units"] for name in _WORD.findall(found[1]))
        is_logic = any(word.text in ("AND", "OR", "XOR", "NOT") for word in words)
        if is_prose and not is_logic and found.span() not in links:
            yield hit(words, "It is unclear whether the text in brackets is required.")


RULE = Rule(
    RuleInfo(
        id="parenthesis",
        title="Text in brackets",
        tier=2,
        explanation="Text in brackets may be part of the requirement, an example or a remark. Acronyms, values and "
        "logical groups are left alone.",
        advice="Make it part of the sentence, or move it to the rationale.",
        provenance=f"{INCOSE}, R21",
        on_by_default=False,
    ),
    check=check,
    flags=("The gate shall close at dusk [[(usually about 8 pm)]].",),
    passes=("The gate control unit (GCU) shall close the gate.",),
)
