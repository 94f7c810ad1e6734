import re
from collections.abc import Iterator

from reviewer.detectors.rules.quantities.amounts import amount_at
from reviewer.detectors.rules.rule import Hit, Rule, hit, rewrite
from reviewer.detectors.rules.sources import HANDBOOK
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.nouns import between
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
_CHANGES = word_set("change decrease degrade drop fall go increase raise reduce rise switch")
_BOUNDS = word_set("minimum maximum most less more")
_PERIODS = word_set("month monthly year yearly annual annually quarter quarterly period measure")


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        if word.lower in ("up", "down") and word.at(1).lower == "to":
            found = _up_to(word, vocabulary)
        elif word.lower in ("between", "from"):
            found = _range(word, vocabulary)
        elif word.lower in ("by", "until", "till", "through"):
            found = _deadline(word)
        elif word.lower in _BOUNDS:
            found = _rate(word, vocabulary) or _extreme(word, vocabulary)
        elif word.lower in ("%", "percent"):
            found = _share_of_time(word)
        else:
            continue
        if found and not any(later.lower in _SETTLED for later in word.after(12)):
            yield found


def _ask(words: list[Word], question: str, fixes: tuple[Fix, ...] = ()) -> Hit:
    message = f"“{spell(words)}” does not say whether the limit itself counts."
    return hit(words, message, question, fixes=fixes, kind=words[0].lower)


def _up_to(word: Word, vocabulary: Vocabulary) -> Hit | None:
    words, amount = [word, word.at(1)], amount_at(word.at(2), vocabulary)
    if not amount or word.at(-1).lemma in ("add", "sum", "round", "set", "back"):
        return None
    # Not "at most": "hold up to 50" asks for room for 50, and does not forbid more.
    return _ask(words, f"Is {spell(amount)} itself included?", (rewrite(words, f"{word.lower} to and including"),))


def _extreme(word: Word, vocabulary: Vocabulary) -> Hit | None:
    amount = amount_at(word.at(2), vocabulary) if word.at(1).lower == "of" and word.lower.endswith("mum") else []
    return _ask([word, word.at(1)], f"Is {spell(amount)} itself allowed?") if amount else None


def _rate(word: Word, vocabulary: Vocabulary) -> Hit | None:
    """ "A minimum of every 30 s" may bound the interval or the frequency, which are opposites."""
    every = word.at(2) if word.at(1).lower in ("of", "than") else word.at(1)
    if every.lower != "every" or not (amount := amount_at(every.at(1), vocabulary)):
        return None
    words = between(word, amount[-1])
    return hit(
        words,
        f"“{spell(words)}” has two opposite readings: that often or more, and that often or less.",
        f"Is {spell(amount)} the longest interval allowed, or the shortest?",
        advice=f"Write “at intervals of at most {spell(amount)}”, or “of at least”.",
        kind="rate",
    )


def _share_of_time(sign: Word) -> Hit | None:
    nearby, sentence = (*sign.before(6), *sign.after(4)), sign.sentence.words
    is_uptime = any(word.lower in ("availability", "available", "uptime") for word in nearby)
    if not is_uptime or not sign.at(-1).is_number or any(word.lemma in _PERIODS for word in sentence):
        return None
    words = [sign.at(-1), sign]
    return hit(
        words,
        f"“{spell(words)}” does not say over what period it is measured.",
        f"Is {spell(words)} measured over a day, a month or a year, and does planned downtime count?",
        advice="Give the period, and say which outages count.",
        kind="period",
    )


def _range(word: Word, vocabulary: Vocabulary) -> Hit | None:
    low = amount_at(word.at(1), vocabulary)
    is_change = any(earlier.lemma in _CHANGES for earlier in word.before(8))  # "drop from 4 to 3"
    if (
        not low
        or is_change
        or low[-1].at(1).lower not in (("and", "to", "-", "–") if word.lower == "between" else ("to",))
    ):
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
        title="Unclear limit",
        tier=3,
        explanation="“Up to 12”, “by Friday” and “between 5 and 9” do not say whether the limit itself is in or out. "
        "“A minimum of every 30 s” does not say which side is allowed, nor “99% available” over what period.",
        advice="Say whether the limit counts: write “up to and including”, “no later than”, “before” or “inclusive”.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=(
        "The shelf shall carry [[up to]] 30 boxes.",
        "The clerk shall file the return [[by]] 31 March.",
        "The PIN shall have [[between]] 4 and 8 digits.",
        "The buoy shall report at a [[minimum of every 30 seconds]].",
        "The portal shall have an availability of [[99.5%]].",
    ),
    passes=(
        "The shelf shall carry at most 30 boxes.",
        "The PIN shall have between 4 and 8 digits, inclusive.",
        "The return shall be checked by the auditor.",
        "The link between the two sites shall be encrypted.",
    ),
)
