import re
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.model.checks import DocumentInput
from reviewer.model.rule_info import RuleInfo

_OPENS_CONDITIONS = re.compile(
    r"\b(following (?:conditions|criteria)\b)[^.:\n]{0,40}:|\b(if|when|whenever|unless|provided that):", re.I
)
_SETTLED = re.compile(r"\b(?:all|any|one|either|each|both|none|every|neither)\b", re.I)
_JOINED = re.compile(r"\b(?:and|or)\W*$|^\W*(?:and|or)\b", re.I | re.M)
_REACH = 60  # characters


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit]:
    items: dict[str | None, list[str]] = {}
    for row in document.rows:
        items.setdefault(row.lead_in, []).append(row.text)
    for row in document.rows:
        if ":" not in row.text or not (found := _OPENS_CONDITIONS.search(row.text)):
            continue
        listed = [line for line in row.text[found.end() :].splitlines() if line.strip()] + items.get(row.key, [])
        is_settled = _SETTLED.search(row.text, max(0, found.start() - _REACH), found.end())
        if len(listed) > 1 and not is_settled and not any(map(_JOINED.search, listed)):
            message = "The list does not say whether all of its conditions must hold, or any one."
            question = "Must all of these conditions hold, or is one enough?"
            yield Hit(*found.span(1 if found[1] else 2), message, question, row=row.key)


RULE = Rule(
    RuleInfo(
        id="multiple-conditions",
        title="All conditions, or any?",
        tier=3,
        explanation="A list of conditions with no “and” or “or” can be built either way.",
        advice="Write “all of the following” or “any of the following”.",
        provenance=f"{INCOSE}, R28",
    ),
    check_document=check_document,
    flags=("The press shall start under the [[following conditions]]: ¶ - the guard is shut ¶ - the pedal is down",),
    passes=(
        "The press shall start when all of the following conditions hold: ¶ - the guard is shut ¶ - the pedal is down",
        "The press shall stop if: ¶ - the guard opens, or ¶ - the pedal is released",
    ),
)
