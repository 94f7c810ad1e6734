import re
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.checks import DocumentInput, DocumentRow
from reviewer.model.finding import Fix
from reviewer.model.rule_info import RuleInfo

_NO_ZERO = re.compile(r"(?<![^\s(<>=±+-])\.\d+(?![\w.]*\.\d)")
# The unit after it tells a decimal from a section number or a list of numbers.
_DECIMAL = re.compile(r"(?<![\w.,])\d+([.,])(?:\d{1,2}|\d{4,9}) ?([^\W\d]+|[%°])")


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for found in _NO_ZERO.finditer(statement.text):
        words = [word for word in statement.words if word.start < found.end() and found.start() < word.end]
        fix = Fix(f"Change to “0{found[0]}”", found.start(), found.start(), "0")
        yield hit(words, f"The point in “{found[0]}” is easy to miss.", fixes=[fix])


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit]:
    uses: dict[str, dict[str, list[tuple[DocumentRow, re.Match[str]]]]] = {}
    for row in document.rows:
        for found in _DECIMAL.finditer(row.text) if row.result.facts.units else ():
            if found[2].lower().removesuffix("s") in vocabulary["units"] or found[2] == "s":
                uses.setdefault(row.document, {}).setdefault(found[1], []).append((row, found))
    for marks in (marks for marks in uses.values() if len(marks) > 1):
        usual, rare = sorted(marks, key=lambda mark: (-len(marks[mark]), mark == ","))
        message = f"The document's other decimals are written with a {'point' if usual == '.' else 'comma'}."
        for row, found in marks[rare]:
            fix = Fix("Change the decimal mark", found.start(1), found.end(1), usual)
            yield Hit(
                found.start(),
                found.start(2) - (found[0][-len(found[2]) - 1] == " "),
                message,
                fixes=(fix,),
                row=row.key,
            )


RULE = Rule(
    RuleInfo(
        id="decimal-format",
        title="Decimal format",
        tier=2,
        explanation="“.5” is easily read as 5, and a document that mixes “1.5” with “1,5” leaves “1,500” in doubt.",
        advice="Write a zero before the point, and use one decimal mark throughout.",
        provenance=f"{INCOSE}, R40",
    ),
    check=check,
    check_document=check_document,
    flags=(
        "The gap shall be less than [[.5]] mm.",
        "The gap shall be less than 0.5 mm. ¶ The pin shall weigh less than [[1,5]] g.",
    ),
    passes=("The gap shall be less than 0.5 mm. ¶ The press shall weigh less than 1,500 kg.",),
)
