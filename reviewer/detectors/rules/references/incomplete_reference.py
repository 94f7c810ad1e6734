import re
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import ISO
from reviewer.detectors.rules.terms import defined_words
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import is_modal
from reviewer.language.nouns import noun_phrase
from reviewer.language.phrases import Match, word_set
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

_UNNAMED = frozenset({"applicable", "relevant", "appropriate", "pertinent", "industry", "accepted", "prevailing"})
_EXTERNAL = frozenset({"standard", "regulation", "law", "legislation", "guideline", "norm", "directive", "practice"})
# These also name things within a product, so only a sentence that plainly cites one counts.
_EVERYDAY = frozenset({"rule", "requirement", "table", "figure", "section", "policy", "procedure", "contract"})
_POINTERS = frozenset({"this", "these", "following", "above", "below", "next", "previous", "its", "their", "own"})
_CITING = word_set(
    "agreed defined described directed discussed documented indicated outlined prescribed specified stated"
)
# As Word writes it in English, German, French, Spanish, Italian and Dutch, and as LibreOffice does; or "(see )".
_BROKEN_LINK = re.compile(
    r"Error[!:] (?:Reference source not found|Bookmark not defined)|Fehler! (?:Verweisquelle|Textmarke)[^.\n]{0,40}"
    r"|Erreur ?! (?:Source du renvoi|Signet)[^.\n]{0,20}|¡?Error! (?:No se encuentra el origen|Marcador no)[^.\n]{0,20}"
    r"|Errore\. (?:L'origine riferimento|Il segnalibro)[^.\n]{0,25}|Fout! (?:Verwijzingsbron|Bladwijzer)[^.\n]{0,20}"
    r"|\([Ss]ee(?: section| figure| table)? ?\)"
)


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    defined = defined_words(statement, vocabulary)
    # "Shall be stated in the manual" says what to write there, and cites nothing.
    citations = vocabulary["citing-phrase"].find(statement.words)
    cited = {match.last: match.entry for match in citations if not _is_duty_to_record(match)}
    for match in vocabulary["document-noun"].find(statement.words):
        noun = match.last
        if noun in defined or noun.at(1).pos == "NOUN" or noun.at(1).lower == "-" or noun.pos not in ("NOUN", "ADJ"):
            continue
        words = noun_phrase(noun, determiner=False)
        opening = noun_phrase(noun)[0].at(-1)
        citation = cited.get(opening.at(-1) if opening.pos == "DET" else opening)
        is_unnamed = any(word.lower in _UNNAMED for word in words)
        if match.entry in _EVERYDAY:
            is_reference = citation is not None and (
                is_unnamed or (len(words) == 1 and citation.endswith((" in", "see")))
            )
        else:
            is_reference = citation is not None or (is_unnamed and match.entry in _EXTERNAL)
        if is_reference and not _is_identified(noun):
            yield hit(words, f"“{spell(words)}” does not say which document, or which part of it.", kind="unnamed")
        elif _is_a_family(noun, is_cited=citation is not None):
            yield hit(words, f"“{spell(words)}” does not say which documents, or which editions.", kind="family")
    for word in statement.words:
        if word.lower in _CITING and word.at(-1).lower == "as" and _cites_nothing(word):
            words = [word.at(-1), word]
            yield hit(words, f"“{spell(words)}” names no document to look in.", kind="nowhere")
    for link in _BROKEN_LINK.finditer(statement.text):
        yield Hit(
            *link.span(), "A cross-reference has lost its target.", advice="Restore the reference.", kind="broken"
        )


def _is_a_family(noun: Word, is_cited: bool) -> bool:
    """ "The Acme security standards" says whose they are, and still names no document."""
    phrase = [*noun_phrase(noun), *_rest_of_phrase(noun)]
    is_listed = noun.sentence.has_items or any(
        word.lower in _POINTERS or word.lower in (":", "[") or _is_numbered(word) for word in phrase
    )
    is_external = noun.lower.removesuffix("s") in _EXTERNAL and noun.dep in ("dobj", "pobj", "conj", "nsubjpass")
    return noun.lower.endswith("s") and (is_cited or is_external) and not is_listed and noun.at(1).tag != "VBN"


def _cites_nothing(participle: Word) -> bool:
    following = participle.at(1)
    if following.lower == "by":  # a party, and no document
        return not any(map(_is_numbered, following.after(6))) and following.at(2).lemma not in ("user", "operator")
    return following.lower in (".", ",", ";", ")", "", "and", "or") and not participle.sentence.has_items


def _is_numbered(word: Word) -> bool:
    return word.literal or any(map(str.isdigit, word.text))


def _is_duty_to_record(citation: Match) -> bool:
    return citation.last.lower == "in" and citation.first.at(-1).lower == "be"


def _is_identified(noun: Word) -> bool:
    if noun.sentence.has_items or noun.at(1).tag in ("VBN", "WDT") or noun.at(1).lower in (":", "["):
        return True
    return any(_identifies(word) for word in (*noun_phrase(noun), *_rest_of_phrase(noun)))


def _rest_of_phrase(noun: Word) -> Iterator[Word]:
    for word in noun.after(7):
        if word.lower in (".", ";") or is_modal(word) or word.tag in ("VB", "WRB"):
            return
        yield word


def _identifies(word: Word) -> bool:
    has_capital = word.index > 0 and word.text != word.text.lower()
    return has_capital or word.lower in _POINTERS or _is_numbered(word)


RULE = Rule(
    RuleInfo(
        id="incomplete-reference",
        title="Incomplete reference",
        tier=1,
        explanation="A reader cannot find “the applicable standards” or “the manual”, and two readers will pick "
        "different ones.",
        advice="Give the document's title or number, its edition, and the clause.",
        provenance=ISO,
    ),
    check=check,
    in_rationale_field=True,
    flags=(
        "The boiler shall meet all [[relevant safety regulations]].",
        "The fitter shall torque the bolts according to the [[drawing]].",
        "The flue shall follow the [[Acme design guidelines]].",
        "The burner shall be labelled [[as specified]].",
    ),
    passes=(
        "The boiler shall comply with the standard EN 303-5:2021.",
        "The fitter shall torque the bolts according to drawing 4471-B.",
        "The clerk shall print the document.",
        "The lift shall have a manual brake.",
    ),
)
