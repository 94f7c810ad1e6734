import re
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import Match
from reviewer.language.segments import PARAMETER
from reviewer.language.syntax import NOTHING, Statement
from reviewer.model.checks import DocumentInput, Exemption
from reviewer.model.finding import normal_phrase
from reviewer.model.rule_info import RuleInfo

_MARKS = re.compile(
    r"\?{2,}|(?<![\w./-])(?:[Xx]{3,}|XX|_{3,})(?![\w/-])"
    r"|\[(?:insert|enter|add|specify|fill in|value|number|name|date)\b[^\[\]\n]{0,60}\]|\[(?:\?|…|\.\.\.)\]",
    re.I,
)
_DEFINING = re.compile(
    r"\b(?:means?|denotes?|stands? for|indicates?|represents?|refers? to|defined|tagged|marked|is the)\b|=", re.I
)
_NAMES = re.compile(rf"{PARAMETER.pattern}|\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b")
_NEARBY = 80  # characters


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in vocabulary["placeholder"].find(statement.words):
        if _is_unsettled(match):
            yield hit(match.words, f"“{match.text}” stands for something that is not decided yet.")
    for word in statement.words:
        if PARAMETER.fullmatch(word.text) and not _in_glossary(word.text, vocabulary):
            yield hit(word, f"“{word.text}” has no value, and the document does not define it.")
    starts = {word.start: word for word in statement.words}
    for mark in _MARKS.finditer(statement.text):
        if first := starts.get(mark.start()):
            message = f"“{mark.group()}” stands for something that is not written yet."
            yield Hit(*mark.span(), message, light=first.in_rationale)


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Exemption]:
    used = {
        (finding.phrase, _bare(finding.text))
        for row in document.rows
        for finding in row.result.findings
        if finding.rule == "placeholder" and PARAMETER.fullmatch(finding.text)
    }
    if used:
        texts = (*document.context, *(row.text for row in document.rows if row.lead_in is None and " " in row.text))
        defined = {name for text in texts for name in _defined_names(text)}
        yield from (Exemption("placeholder", phrase) for phrase, name in sorted(used) if name in defined)


def _is_unsettled(match: Match) -> bool:
    """ "Allows limits to be defined by the user" describes a feature."""
    if not match.entry.startswith("to be"):
        return match.entry != "todo" or match.text.isupper()
    previous, following = match.first.at(-1), match.last.at(1)
    if previous.lower in ("(", "[", "is", "are", "still", "remains", "of", "within", ":", ",") or previous is NOTHING:
        return True
    return following.lower == "later" or (
        previous.is_noun and match.first.head.head is previous and following.lower in (".", "")
    )


def _in_glossary(parameter: str, vocabulary: Vocabulary) -> bool:
    return any(_bare(term) == _bare(parameter) for term in vocabulary.glossary.entries)


def _bare(name: str) -> str:
    """Without its brackets, and without the default value that may follow a comma."""
    return normal_phrase(re.sub(r"[<>{}_-]", " ", name.partition(",")[0]))


def _defined_names(text: str) -> Iterator[str]:
    """The names that head an entry, or that a sentence without an obligation explains."""
    for name in _NAMES.finditer(text):
        before = text[max(0, name.start() - _NEARBY) : name.start()]
        after = text[name.end() : name.end() + _NEARBY]
        heads_entry = not before.strip(' "“')
        if not re.search(r"\b(?:shall|must)\b", before + after) and (heads_entry or _DEFINING.search(before + after)):
            yield _bare(name.group())


RULE = Rule(
    RuleInfo(
        id="placeholder",
        title="Placeholder",
        tier=1,
        explanation="A mark such as “TBD” stands for a decision that nobody has taken. A named parameter is no "
        "placeholder when the document or the glossary defines it.",
        advice="Supply the value, or record who will decide it and by when.",
        provenance="ISO/IEC/IEEE 29148:2011, 5.2.6",
    ),
    check=check,
    check_document=check_document,
    in_rationale_field=True,
    flags=(
        "The mast shall withstand a wind of [[TBC]] km/h.",
        "The buffer shall hold [[<QUEUE_DEPTH>]] frames.",
        "The horn shall sound for [[??]] s.",
        "The colour is [[to be decided]].",
    ),
    passes=(
        "<QUEUE_DEPTH> means the number of frames set at build time. ¶ The buffer shall hold <QUEUE_DEPTH> frames.",
        "The editor shall allow limits to be defined by the owner.",
        "The banner shall read “Welcome <name>”.",
        "The gap shall be < 3 mm and > 1 mm.",
    ),
)
