from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import HANDBOOK
from reviewer.detectors.rules.terms import defined_words
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.nouns import between
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

# These cover both nouns by convention, or say too little to be worth a question.
_PLAINLY_SHARED = word_set("other own following same such various multiple different first last more many several")


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    paired = {word for match in vocabulary["word-pair"].find(statement.words) for word in match.words}
    paired |= defined_words(statement, vocabulary)
    for joint in statement.words:
        first, second = joint.at(-1), joint.at(1)
        if joint.lower not in ("and", "or") or joint in paired or not (first.checkable and second.checkable):
            continue
        is_range = any(word.lower in ("between", "both") for word in joint.before(5))
        if (
            is_range
            or _repeats(joint)
            or _is_one_name(joint)
            or second.at(1).lower == "-"
            or (first.is_noun and second.at(1).lower in ("the", "a", "an"))
        ):
            continue
        if first.is_noun and (second.is_noun):
            found = _shared_modifier(joint) or _shared_head(joint) or _shared_tail(joint)
        elif first.tag == second.tag and first.pos in ("VERB", "ADJ"):
            found = _shared_adverb(joint)
        else:
            continue
        if found:
            yield found


def _is_one_name(joint: Word) -> bool:
    """ "The Main Fault and Event Log"."""
    return all(word.text.istitle() for word in (joint.at(-2), joint.at(-1), joint.at(1), joint.at(2)))


def _repeats(joint: Word) -> bool:
    """ "Wind speed and wind direction" has already done what the advice asks."""
    return bool({word.lemma for word in joint.before(2)} & {word.lemma for word in joint.after(2) if word.is_noun})


def _shared_modifier(joint: Word) -> Hit | None:
    modifier, first, second = joint.at(-2), joint.at(-1), joint.at(1)
    describes = modifier.dep in ("amod", "compound", "nmod") and modifier.pos in ("ADJ", "VERB", "NOUN", "PROPN")
    if not describes or not modifier.checkable or modifier.lower in _PLAINLY_SHARED:
        return None
    # "Sealed boxes" picks some boxes out of many. In "the local date and time" there is nothing to pick.
    if not first.is_plural and modifier.pos != "PROPN":
        return None
    if second.at(1).is_noun or not modifier.text[0].isalpha():
        return None
    one, other = spell([modifier, first]), second.text
    readings = f"{one} {joint.text} {modifier.text} {other}", f"{other} {joint.text} {one}"
    return _hit(between(modifier, second), readings, "modifier")


def _shared_head(joint: Word) -> Hit | None:
    first, second, head = joint.at(-1), joint.at(1), joint.at(2)
    if not head.is_noun or not head.checkable or not first.is_plural:  # a singular cannot stand alone
        return None
    if first.dependents("compound", "amod"):  # "web services or batch jobs": each has its own
        return None
    other = spell([second, head])
    readings = f"{first.text} {head.text} {joint.text} {other}", f"{other} {joint.text} {first.text}"
    return _hit(between(first, head), readings, "head")


def _shared_adverb(joint: Word) -> Hit | None:
    adverb, first, second = joint.at(-2), joint.at(-1), joint.at(1)
    if adverb.pos != "ADV" or not adverb.lower.endswith("ly") or not adverb.checkable:
        return None
    one = spell([adverb, first])
    readings = f"{one} {joint.text} {adverb.text} {second.text}", f"{second.text} {joint.text} {one}"
    return _hit(between(adverb, second), readings, "adverb")


def _shared_tail(joint: Word) -> Hit | None:
    """A phrase or clause after the pair: "cars and vans with trailers", "cars and vans that tow"."""
    first, second, opener = joint.at(-1), joint.at(1), joint.at(2)
    if opener.lower in ("with", "without"):
        ends = opener.dependents("pobj")
    else:
        ends = [opener.head] if opener.tag in ("WDT", "WP") else []
    if not ends or not 0 <= ends[0].index - opener.index < 7:
        return None
    tail = spell(between(opener, ends[0]))
    other = f"{second.text} {tail}"
    readings = f"{first.text} {tail} {joint.text} {other}", f"{other} {joint.text} {first.text}"
    return _hit(between(first, ends[0]), readings, "tail")


def _hit(words: list[Word], readings: tuple[str, str], kind: str) -> Hit:
    message = f"This has two readings: “{readings[0]}”, and “{readings[1]}”."
    return hit(words, message, advice="Which is meant? Write that one.", kind=kind)


RULE = Rule(
    RuleInfo(
        id="coordination-ambiguity",
        title="Ambiguous coordination",
        tier=2,
        explanation="In “sealed boxes and crates” the modifier may cover both nouns or only the nearer one. The same "
        "holds for a noun or a phrase that follows the pair. The rule speaks only where the two readings cover "
        "different things.",
        advice="Repeat the shared word, or put the noun that it does not cover on the far side.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=(
        "The porter shall load [[sealed boxes and crates]].",
        "The ferry shall carry [[cars and vans with trailers]].",
    ),
    passes=(
        "The porter shall load sealed boxes and sealed crates.",
        "The porter shall load crates and sealed boxes.",
        "The log shall show the local date and time.",
        "The label shall show the net weight and price.",
    ),
)
