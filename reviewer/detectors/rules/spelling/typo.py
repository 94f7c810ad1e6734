import re
from collections import Counter
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit, rewrite
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.terms import defined_words
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.dictionary import corrections, is_derived, is_known
from reviewer.language.syntax import Statement, Word
from reviewer.model.checks import DocumentInput, Exemption
from reviewer.model.rule_info import RuleInfo

_PLAIN_WORD = re.compile(r"[A-Za-z][a-z]{2,24}")
_IN_A_NAME = re.compile(r"[\w/\\.:=@#$<'’-]{2}")
_RECURRING = 3  # uses
_LONGEST_SHORT = 5  # letters; so short a word is as often a name or jargon


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    known = vocabulary["known-word"].entries
    unknown = [word for word in statement.words if _is_prose(word, statement.text) and not is_known(word.lower, known)]
    for word in unknown:
        if is_derived(word.lower, known) or vocabulary["units"].has(word) or vocabulary["common-acronym"].has(word):
            continue
        if word.lower in vocabulary.glossary_words or word in defined_words(statement, vocabulary):
            continue
        if meant := corrections(word.lower):
            advice = f"Is “{meant[0]}” meant? If the word is right as it is, add it to the glossary."
            fixes = [rewrite(word, each) for each in meant]
            kind = "short" if len(word.text) <= _LONGEST_SHORT else ""
            yield hit(word, f"“{word.text}” is not in the dictionary.", fixes=fixes, advice=advice, kind=kind)


def _is_prose(word: Word, text: str) -> bool:
    """Names, parts of identifiers and the halves of a contraction are not."""
    if not _PLAIN_WORD.fullmatch(word.text) or (
        word.text[0].isupper() and (word.at(-1).own or not word.at(1).text.islower())
    ):
        return False
    start, end = word.start, word.end + 2 * (word.at(1).lower == "'s")
    if word.at(-1).lower == "-" and word.at(-2).text.isalpha() and word.at(-2).end + 1 == start:
        if is_known(word.at(-2).lower + word.lower, ()):  # one word, broken at the end of a line
            return False
        start = word.at(-2).start
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    return not (
        _IN_A_NAME.fullmatch(before) or _IN_A_NAME.fullmatch(after) or after == "()" or before in (" .", " #", " !")
    )


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Exemption]:
    flagged = {found.phrase for row in document.rows for found in row.result.findings if found.rule == RULE.info.id}
    if not flagged:
        return
    text = "\n".join([*{row.text for row in document.rows}, *document.context]).lower()
    uses = Counter(filter(flagged.__contains__, (found[0] for found in re.finditer(r"[a-z]{3,}", text))))
    yield from (Exemption(RULE.info.id, word) for word in sorted(flagged) if uses[word] >= _RECURRING)


RULE = Rule(
    RuleInfo(
        id="typo",
        title="Likely typo",
        tier=2,
        explanation="The word is in no dictionary and is one slip away from a word that is. Names, glossary terms and "
        "words that the document uses three times or more count as spelled right, in British or American spelling.",
        advice="Correct it, or add it to the glossary.",
        provenance=f"{INCOSE}, R13",
    ),
    check=check,
    check_document=check_document,
    in_rationale_field=True,
    flags=(
        "The depot shall [[recieve]] each parcel.",
        "The log shall show when the fault [[occured]].",
        "The hoist shall lift [[atleast]] 200 kg.",
        "The van shall follow a pre-[[calulated]] route to the [[custmer]]'s door.",
    ),
    passes=(
        "The kiosk shall recognise the colour of each token.",
        "The broker shall unregister each idle webhook.",
        "The ferry shall call at Harwich.",
        "The mill shall weigh each bobin. ¶ The mill shall label each bobin. ¶ The mill shall count each bobin.",
    ),
)
