import re
from collections import Counter
from collections.abc import Iterator

from reviewer.detectors.rules.document.places import place_of
from reviewer.detectors.rules.quantities.amounts import amounts
from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.dictionary import is_everyday, is_known
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement
from reviewer.model.checks import NO_FACTS, DocumentInput, DocumentRow, Facts
from reviewer.model.rule_info import RuleInfo

_SHAPE = r"[A-Z][A-Z&]{0,4}[A-Z]"
_ACRONYM = re.compile(rf"({_SHAPE})s?")
_ROMAN = re.compile(r"[IVX]+")
_IN_AN_ID = re.compile(r"[-_ ]?\d|[-_.][A-Z]+[-_.]?\d|_")
_EXPLAINED = re.compile(
    rf"\(\W?({_SHAPE})s?\W?[),;]"  # Flight Data Recorder (FDR)
    rf"|\b({_SHAPE})s?(?: \((?=[A-Za-z]+[ -][A-Za-z])| stands for | means | is short for )"
    rf"|^(?:[^\t\n]{{0,12}}\t)?({_SHAPE})s?(?: ?[\t:=–—]| -|\n(?=[A-Z][a-z]))"  # a list of abbreviations
    rf"|\t({_SHAPE})$",
    re.M,
)
_TITLE = re.compile(r"\b[A-Z][a-z]+(?:(?:[ -](?:of|and|for|the|to|&))*[ -][A-Z][a-z]+){1,8}")
_SMALL = word_set("of and for the to &")
_LONGEST = 6  # letters


def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    text = statement.text
    if sum(map(str.isupper, text)) > sum(map(str.islower, text)):
        return NO_FACTS
    units = {amount.written_unit for amount in amounts(statement, vocabulary)}
    found = [
        shape[1]
        for word in statement.words
        if (shape := _ACRONYM.fullmatch(word.text))
        and word.text not in units
        and not (_ROMAN.fullmatch(word.text) or _IN_AN_ID.match(text, word.end))
        and (shape[1].lower() in vocabulary["common-acronym"] or not _is_word(shape[1].lower()))
    ]
    return Facts(acronyms=tuple(dict.fromkeys(found)))


def _is_word(letters: str) -> bool:
    """Capitals also mark states and key words, such as IDLE and SHALL."""
    return is_everyday(letters) or (len(letters) > 3 and is_known(letters, ()))


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit]:
    first: dict[tuple[str, str], DocumentRow] = {}
    rows: Counter[tuple[str, str]] = Counter()
    familiar = vocabulary["common-acronym"].entries | vocabulary["units"].entries | vocabulary.glossary_words
    for row in document.rows:
        for acronym in row.result.facts.acronyms:
            if acronym.lower() not in familiar:
                first.setdefault((row.document, acronym), row)
                rows[row.document, acronym] += 1
    explained = _explained(document) if first else set()
    for (key, acronym), row in first.items():
        if acronym not in explained:
            count = rows[key, acronym]
            message = f"“{acronym}” is never spelled out." + (f" {count:,} rows use it." if count > 1 else "")
            yield Hit(*place_of(acronym, row.text), message, row=row.key)


def _explained(document: DocumentInput) -> set[str]:
    """The acronyms that stand beside their meaning, and the initials of every name that the document writes out."""
    sections = {row.section for row in document.rows}
    text = "\n".join([*document.context, *sections, *(row.text for row in document.rows)])
    explained = {acronym for found in _EXPLAINED.findall(text) for acronym in found}
    for title in set(_TITLE.findall(text)):
        words = re.split("[ -]", title)
        for letters in (_initials(words), _initials([word for word in words if word not in _SMALL])):
            explained.update(letters[start:end] for start in range(len(letters)) for end in range(len(letters) + 1))
    terms = {term for row in document.rows for term in row.result.facts.terms}
    explained.update(_initials(words) for term in terms if 2 < len(words := re.split("[ -]", term)) <= _LONGEST)
    return explained


def _initials(words: list[str]) -> str:
    return "".join(word[:1] for word in words).upper()


RULE = Rule(
    RuleInfo(
        id="undefined-acronym",
        title="Acronym never spelled out",
        tier=2,
        explanation="An acronym means different things in different trades. One that is neither common, nor in the "
        "glossary, nor spelled out anywhere in the document is flagged once, where it first appears.",
        advice="Spell it out at its first use, or add it to the glossary.",
        provenance=f"{INCOSE}, R37",
    ),
    facts=facts,
    check_document=check_document,
    flags=("The [[BMU]] shall report each cell's voltage. ¶ The charger shall obey the BMU.",),
    passes=(
        "The BMU shall report each cell's voltage. ¶ The charger shall obey the battery management unit (BMU).",
        "The charger shall export the log as a PDF over USB.",
        "The charger shall enter the IDLE state.",
    ),
)
