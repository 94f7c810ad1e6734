from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import HANDBOOK
from reviewer.detectors.rules.terms import ordinary
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word
from reviewer.model.rule_info import RuleInfo

_OF_TIME = ("today", "nowadays", "present", "now")
_OF_TEXT = word_set(
    """as define describe detail diagram discuss example figure give identify indicate item list mention name note
    outline paragraph provide requirement section see show specify state step table the"""
)


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in ordinary("deictic-reference", statement, vocabulary):
        if match.entry in ("above", "below") and not _points_into_text(match.first):
            continue
        if match.first.sentence.has_items and match.entry.startswith(("below", "following")):
            continue  # its own items follow
        if match.entry.endswith(_OF_TIME):
            question = f"Which date does “{match.text}” mean: that of writing, of delivery or of use?"
        else:
            question = f"What exactly does “{match.text}” refer to? Which id, name or number does it have?"
        yield hit(match.words, f"“{match.text}” depends on where or when this row is read.", question)


def _points_into_text(word: Word) -> bool:
    """As against "above 60 °C", "below the display" and "version 3 or above"."""
    previous, following = word.at(-1), word.at(1)
    if previous.lower == "the":
        return True
    has_object = following.pos in ("DET", "NUM", "NOUN", "PROPN", "ADJ", "PRON", "SYM") or following.is_number
    if has_object or previous.lower in ("or", "and", "from") or following.lower in ("or", "and", "-", "+"):
        return False
    is_numbered = any(earlier.text[:1].isdigit() for earlier in word.before(2))
    return not is_numbered and (previous.lemma in _OF_TEXT or previous.is_noun)


RULE = Rule(
    RuleInfo(
        id="deictic-reference",
        title="Reference by position",
        tier=3,
        explanation="“Above”, “the latter” and “the existing system” depend on where and when the text is read. Rows "
        "get sorted, moved and quoted alone.",
        advice="Refer to an id, a numbered table or a named release.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=(
        "The kiln shall follow the curve shown [[below]].",
        "The app shall import the records of the [[existing system]].",
    ),
    passes=(
        "The kiln shall stay below 900 °C.",
        "The label shall sit above the socket.",
        "The app shall run on release 12 or above.",
    ),
)
