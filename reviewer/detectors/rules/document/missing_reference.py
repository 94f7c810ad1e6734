import re
from collections.abc import Iterator

from reviewer.detectors.rules.document.places import place_of
from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.segments import opaque_spans
from reviewer.language.syntax import Statement
from reviewer.model.checks import DocumentInput, Facts
from reviewer.model.rule_info import RuleInfo

_LIKE_AN_ID = r"(?<![\w.-])[A-Za-z](?=[\w.-]{0,40}\d)\w{0,40}(?:[-_.]\w{1,40}){0,8}"
_MENTION = re.compile(rf"\b(?i:requirements?|req\.?) #?(\d+(?:\.\d+)*)(?![\w-])|({_LIKE_AN_ID})")
_PART = re.compile(r"\d+|[^\W\d_]+")
_CUE = re.compile(r"(?i)\b(?:see|per|in|by|of|with|to|from|and|requirements?|req\.?)\s+$|[(\[]$")

Parts = tuple[str, ...]


def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    found = list(_MENTION.finditer(statement.text))
    links = opaque_spans(statement.text) if found else []
    mentions = [each[1] or each[2] for each in found if not any(start <= each.start() < end for start, end in links)]
    return Facts(references=tuple(dict.fromkeys(mentions)))


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit]:
    mentions = [(row, mention) for row in document.rows for mention in row.result.facts.references]
    if not mentions:
        return
    known: set[Parts] = set()
    shapes: set[Parts] = set()
    for row in document.rows:
        for name in (row.id, *row.aliases):
            parts = _parts(name)
            known.update(parts[: end + 1] for end in range(len(parts)))  # REQ-3 may name the group of REQ-3.1
            if row.id_is_stable or name != row.id:
                shapes.add(_shape(parts))
    known.update(_parts(passage[:60].split(None, 1)[0]) for passage in document.context if passage[:60].strip())
    for row, mention in mentions:
        parts = _parts(mention)
        if parts not in known and _shape(parts) in shapes:
            start, end = place_of(mention, row.text)
            # With a single letter, R5 may as well be a resistor or a release.
            if len(parts[0]) > 1 or _CUE.search(row.text[max(0, start - 20) : start]):
                yield Hit(start, end, f"No requirement has the id {mention}.", row=row.key)


def _parts(name: str) -> Parts:
    """Case, separators and leading zeros do not tell ids apart."""
    return tuple(part.lstrip("0") or "0" for part in _PART.findall(name.lower()))


def _shape(parts: Parts) -> Parts:
    return tuple("0" if part.isdigit() else part for part in parts)


RULE = Rule(
    RuleInfo(
        id="missing-reference",
        title="Reference to a missing id",
        tier=2,
        explanation="The row names an id that looks like the document's own, and no requirement in the project has it, "
        "under any of its ids. Its target was probably deleted or renumbered.",
        advice="Correct the id. If it belongs to another document, name that document or add it to the project.",
        provenance="ISO/IEC/IEEE 29148:2011, 5.2.7",
    ),
    facts=facts,
    check_document=check_document,
    flags=("The gate shall close at dusk. ¶ The horn shall sound for the time given in [[R7]].",),
    passes=(
        "The gate shall close at dusk. ¶ The horn shall sound at the time given in R0.",
        "The gate shall close at dusk. ¶ The horn shall be rated to IP67.",
    ),
)
