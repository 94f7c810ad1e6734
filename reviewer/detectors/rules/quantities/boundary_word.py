import re
from collections.abc import Iterator

from reviewer.detectors.rules.quantities.amounts import amount_at
from reviewer.detectors.rules.rule import Hit, Rule, hit, rewrite
from reviewer.detectors.rules.sources import HANDBOOK
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.finding import Fix
from reviewer.model.rule_info import RuleInfo

_DAYS = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
    september october november december"""
)
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|(?:19|20)\d\d|\d{1,2}(?:st|nd|rd|th)")
_SETTLED = frozenset({"inclusive", "inclusively", "exclusive", "exclusively", "included", "excluded", "incl", "incl."})


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        if word.lower in ("up", "down") and word.at(1).lower == "to":
            found = _up_to(word, vocabulary)
        elif word.lower in ("between", "from"):
            found = _range(word, vocabulary)
        elif word.lower in ("by", "until", "till", "through"):
            found = _deadline(word)
        elif word.lower in ("maximum", "minimum") and word.at(1).lower == "of":
            amount = amount_at(word.at(2), vocabulary)
            found = _ask([word, word.at(1)], f"Is {spell(amount)} itself allowed?") if amount else None
        else:
            continue
        if found and not any(later.lower in _SETTLED for later in word.after(12)):
            yield found


def _ask(words: list[Word], question: str, fixes: tuple[Fix, ...] = ()) -> Hit:
    return hit(words, f"“{spell(words)}” does not say whether the limit itself counts.", question, fixes=fixes)


def _up_to(word: Word, vocabulary: Vocabulary) -> Hit | None:
    words, amount = [word, word.at(1)], amount_at(word.at(2), vocabulary)
    if not amount or word.at(-1).lemma in ("add", "sum", "round", "set", "back"):
        return None
    if word.lower == "down":
        return _ask(words, f"Is {spell(amount)} itself allowed?")
    below = "fewer than" if len(amount) == 1 and amount[0].text.replace(",", "").isalnum() else "less than"
    return _ask(words, f"Is {spell(amount)} itself allowed?", (rewrite(words, "at most"), rewrite(words, below)))


def _range(word: Word, vocabulary: Vocabulary) -> Hit | None:
    low = amount_at(word.at(1), vocabulary)
    if not low or low[-1].at(1).lower not in (("and", "to", "-", "–") if word.lower == "between" else ("to",)):
        return None
    high = amount_at(low[-1].at(2), vocabulary)
    return _ask([word], f"Are {spell(low)} and {spell(high)} themselves allowed?") if high else None


def _deadline(word: Word) -> Hit | None:
    start = word.at(2) if word.at(1).lower == "the" else word.at(1)
    date = [start, start.at(1)] if start.is_number and start.at(1).lower in _DAYS else [start]
    if date[-1].lower in _DAYS and date[-1].text[0].isupper():
        date += [later for later in date[-1].after(1) if later.is_number]
    elif not _DATE.fullmatch(start.text) or start.at(1).is_noun:
        return None
    return _ask([word], f"Does {spell(date)} itself still count?")


RULE = Rule(
    RuleInfo(
        id="boundary-word",
        title="Open or closed boundary",
        tier=3,
        explanation="“Up to 12”, “by Friday” and “between 5 and 9” do not say whether the limit itself is in or out. "
        "Each is an off-by-one error in waiting.",
        advice="Write “at most”, “fewer than”, “no later than” or “inclusive”.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=(
        "The shelf shall carry [[up to]] 30 boxes.",
        "The clerk shall file the return [[by]] 31 March.",
        "The PIN shall have [[between]] 4 and 8 digits.",
    ),
    passes=(
        "The shelf shall carry at most 30 boxes.",
        "The PIN shall have between 4 and 8 digits, inclusive.",
        "The return shall be checked by the auditor.",
        "The link between the two sites shall be encrypted.",
    ),
)
