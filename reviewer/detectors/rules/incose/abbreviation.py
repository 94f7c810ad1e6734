from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.terms import ordinary
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in ordinary("abbreviation", statement, vocabulary):
        if not match.first.at(-1).is_number:  # 5 min
            yield hit(match.words, f"“{match.text}” is short for a word that the reader must guess.")


RULE = Rule(
    RuleInfo(
        id="abbreviation",
        title="Abbreviation",
        tier=2,
        explanation="“Temp” may be temperature or temporary, and “op” an operation or an operator.",
        advice="Write the word in full, or define the short form in the glossary.",
        provenance=f"{INCOSE}, R38",
        on_by_default=False,
    ),
    check=check,
    flags=("The probe shall log the [[temp]].",),
    passes=("The probe shall log the temperature every 5 min.",),
)
