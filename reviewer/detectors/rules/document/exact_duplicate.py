import re
from collections.abc import Iterator

from reviewer.detectors.rules.document.pairs import Wording, wording_of
from reviewer.detectors.rules.document.places import whole_of
from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.model.checks import DocumentInput, DocumentRow
from reviewer.model.rule_info import RuleInfo

_PSEUDO_CODE = re.compile(
    r"=|^(?:\W*\b(?:if|else|elseif|end|endif|then|or|and|otherwise)\b)+\W*$"
)  # it repeats by nature
_SHORTEST_ELSEWHERE = 4  # words; "Date of birth" belongs in many lists


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit]:
    lead_ins = {row.lead_in for row in document.rows}
    first_here: dict[tuple[Wording, str, str, str | None, str], DocumentRow] = {}
    first_anywhere: dict[Wording, DocumentRow] = {}
    for row in document.rows:
        wording = wording_of(row)
        words = wording.words
        if row.key in lead_ins or not words:  # a lead-in says nothing until its items end it
            continue
        if _PSEUDO_CODE.search(words) and not any(word in words for word in vocabulary.obligation_words):
            continue
        parent = row.id.rstrip(".").rpartition(".")[0]  # 4.2.1 and 4.3.1 refine different requirements
        here = first_here.setdefault((wording, row.document, row.section, row.lead_in, parent), row)
        anywhere = first_anywhere.setdefault(wording, row)
        if here is not row:
            yield _hit(row, here, f"This repeats {here.id} word for word.", kind="copy")
        elif anywhere is not row and len(words.split()) >= _SHORTEST_ELSEWHERE:
            yield _hit(
                row,
                anywhere,
                f"{anywhere.id} has the same words, under another heading, lead-in or parent.",
                kind="elsewhere",
            )


def _hit(row: DocumentRow, first: DocumentRow, message: str, kind: str) -> Hit:
    return Hit(*whole_of(row.text), message, row=row.key, partner=first.key, kind=kind)


RULE = Rule(
    RuleInfo(
        id="exact-duplicate",
        title="Exact duplicate",
        tier=1,
        explanation="Two copies of a requirement drift apart when one is changed, and both get built and tested. "
        "The same words under another heading or lead-in may mean something else, so they count for less.",
        advice="Keep one copy and refer to it, or say what makes the two different.",
        provenance=f"{INCOSE}, R30",
    ),
    check_document=check_document,
    flags=("The lift shall stop at each floor. ¶ [[The lift shall stop at each floor]]",),
    passes=(
        "The lift shall stop at floor 1. ¶ The lift shall stop at floor 2.",
        "The filter shall pass 5 mHz. ¶ The filter shall pass 5 MHz.",
        "Deleted ¶ Deleted",
        "End If ¶ End If",
    ),
)
