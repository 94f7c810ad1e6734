import re
from collections.abc import Iterator

from reviewer.detectors.rules.document.inconsistent_term import name_of
from reviewer.detectors.rules.document.places import place_of
from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.model.checks import DocumentInput, DocumentRow
from reviewer.model.rule_info import RuleInfo

_DEFINITION = re.compile(
    r"(?:^|(?<=\t)|(?<=\. ))(?:An? |The )?\W?([\w -]{3,60}?)\W?(?: \(\w+\))?"
    r"(?:\t|:| [-–—] | means | is an? | is the | is defined )",
    re.M,
)
_WRITTEN_AS_DEFINED = re.compile(r"[A-Z][a-z]+(?:[ _-][A-Z][a-z]+)+")
_RECURRING = 3  # rows


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit]:
    uses: dict[str, list[tuple[DocumentRow, str]]] = {}
    for row in document.rows:
        for term in row.result.facts.terms:
            if " " in term or "_" in term:
                uses.setdefault(name_of(term), []).append((row, term))
    text = "\n".join([*document.context, *(row.text for row in document.rows)])
    defined = {name_of(term) for term in (*vocabulary.profile.glossary, *_DEFINITION.findall(text))}
    for name, found in uses.items():
        row, term = found[0]
        if name not in defined and (len(found) >= _RECURRING or _WRITTEN_AS_DEFINED.fullmatch(term)):
            message = f"“{term}” is used as a term, and neither the glossary nor the document defines it."
            yield Hit(*place_of(term, row.text), message, row=row.key)


RULE = Rule(
    RuleInfo(
        id="undefined-term",
        title="Undefined term",
        tier=2,
        explanation="A name of several words that has capitals, or that three rows use, is a term. It is"
        " flagged once if nothing defines it.",
        advice="Add it to the glossary.",
        provenance=f"{INCOSE}, R4",
        on_by_default=False,
    ),
    check_document=check_document,
    flags=("The lift shall enter [[Fire Mode]] within 2 s.",),
    passes=("Fire Mode means that the lift ignores calls. ¶ The lift shall enter Fire Mode within 2 s.",),
)
