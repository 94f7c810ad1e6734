"""Tells the suspect sense of a listed word from the others: "clear the log", "a door handle", "8 characters long"."""

from collections.abc import Callable

from reviewer.detectors.rules.quantities.amounts import has_measure
from reviewer.detectors.rules.terms import is_measurable
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import BINDING, is_modal
from reviewer.language.phrases import Match, word_set
from reviewer.language.syntax import Word

_ARTICLES = word_set("the all a an each any its")
_LIMITS = word_set("amount criterion format frame level limit number percentage quantity range rate threshold value")
_POINTS_ELSEWHERE = word_set(
    "see refer describe find specify define list chapter section document specification accordance according"
)
_EXACTLY = word_set("first last same next end beginning start top bottom least")  # after "very"
_ONLY_AHEAD_OF_A_NOUN = word_set(
    """standard complete qualified trained skilled experienced average negative medium full future limited special
    specific general"""
)
_OF_SIZE = word_set("long wide deep high thick")
_NEARNESS = word_set(
    """proximity range distance vicinity contact match fit tolerance agreement attention cooperation collaboration
    coordination integration"""
)
_SPANS = word_set("period time duration hour interval use operation outage absence life")


def has_suspect_sense(match: Match, word_list: str, vocabulary: Vocabulary) -> bool:
    return _BY_LIST.get(word_list, _describes)(match, vocabulary)


def _is_open_end(match: Match, vocabulary: Vocabulary) -> bool:
    # "Ignore any other code" closes a list, and "at least 3 ports" sets a limit.
    if match.entry == "any other":
        return match.first.at(-1).lower in ("and", "or", ",", ":", "") or not match.first.at(-1).own
    return not (match.last.lower == "least" and match.last.at(1).is_number)


def _is_escape(match: Match, vocabulary: Vocabulary) -> bool:
    """ "As required by ISO 9001" and "if available memory is low" say more than the bare phrase."""
    following = match.last.at(1)
    if match.last.lower == "minimum":  # "at a minimum of 5 V" is a limit
        return following.lower != "of" and not following.is_number
    if match.entry == "optional":
        # "The fax number shall be optional" is itself what is required.
        return not following.is_noun and not (match.first.at(-1).lower == "be" and match.first.at(-2).lower in BINDING)
    is_bare = following.lower not in ("by", "in", "under") and not (match.last.dep == "amod" and following.is_noun)
    is_clause = match.first.lower in ("as", "if", "when", "where") and match.entry != "as otherwise directed"
    return (is_bare or not is_clause) and not (match.entry == "attempt to" and match.first.tag != "VB")


def _blurs_a_number(match: Match, vocabulary: Vocabulary) -> bool:
    amount = match.last.at(2) if match.last.at(1).lower == "." else match.last.at(1)
    is_topic = match.entry in ("about", "around") and match.first.at(-1).is_noun and amount.at(1).is_plural
    return has_measure([amount]) and not (
        is_topic and not vocabulary["units"].has(amount.at(1))
    )  # "facts about 3 tanks"


def _leads_to_examples(match: Match, vocabulary: Vocabulary) -> bool:
    word, following = match.first, match.last.at(1)
    if match.entry == "like":
        return word.tag == "IN" and (word.at(-1).is_noun or word.at(-1).lower in (",", "("))
    if match.entry in ("including", "e.g", "eg"):  # "up to and including"; one example only illustrates
        is_list = any(later.lower in (",", ":") for later in word.after(7)[1:]) or word.sentence.has_items
        return word.at(-1).lower not in ("and", "not") and is_list
    return not word.in_rationale and following.lower != "than"


def _stands_for_a_value(match: Match, vocabulary: Vocabulary) -> bool:
    word = match.last
    noun = next((later for later in word.after(2) if later.lemma in _LIMITS or is_measurable(later, vocabulary)), None)
    is_ahead = match.first.at(-1).pos in ("DET", "ADP", "VERB") and match.first.at(-1).lower != "to"
    is_theirs = match.first.at(-1).lower == "the" and match.entry in ("given", "specified", "set")  # the caller's value
    return (
        noun is not None
        and not noun.at(1).is_noun
        and is_ahead
        and not is_theirs
        and word.at(1).pos != "DET"
        and not has_measure(word.after(8))
    )


def _is_aim(match: Match, vocabulary: Vocabulary) -> bool:
    word = match.first
    return (
        len(match.words) > 1
        or (word.is_verb and word.dep != "amod" and word.at(-1).lemma != "have")
        or is_modal(word.at(-1))
    )


def _is_required_action(match: Match, vocabulary: Vocabulary) -> bool:
    word, later = match.first, match.last.after(3)
    opens = (word.index == 0 and word.lower == match.entry) or word.at(-2).lower == "capable"
    is_infinitive = (
        word.tag == "VB" and word.at(-1).lower != "not" and (word.at(-1).lower != "," or word.at(1).pos != "NOUN")
    )
    is_passive = word.tag == "VBN" and word.at(-1).lower == "be"
    if not (is_modal(word.at(-1)) or is_infinitive or is_passive or opens) or word.in_condition:
        return False
    says_what = any(other.lower in ("following", "ability", "capability", ":") for other in later)
    return not says_what and not (
        word.lemma in ("limit", "consider") and (has_measure(word.after(8)) or word.at(1).lower in ("as", "to"))
    )


def _is_quality(match: Match, vocabulary: Vocabulary) -> bool:
    word = match.last
    return len(match.words) > 1 or (
        match.entry in (word.lower, word.lemma) and word.dep != "compound" and not word.in_condition
    )


def _describes(match: Match, vocabulary: Vocabulary) -> bool:
    word, previous, following = match.first, match.first.at(-1), match.last.at(1)
    if len(match.words) > 1:
        return True
    if word.lower.rstrip(".") != match.entry or _acts_as_verb(word) or previous.lower == "how":
        return False
    if previous.lower == "-" and previous.end == word.start and word.lower != "friendly":
        return False  # "safety-relevant" is a class of things
    if following.lower == "-" and following.start == word.end and not word.lower.endswith("ly"):
        return is_measurable(word.at(2), vocabulary) or word.at(2).lower == "value"  # "low-cost", but "light-emitting"
    if following.lower == "than" or (previous.lower == following.lower == "as" and has_measure(word.after(3))):
        return word.lower == "better"
    return _BY_WORD.get(word.lower, _is_degree)(word)


def _acts_as_verb(word: Word) -> bool:
    """The tagger takes "clear" in "and clear the log" for an adjective."""
    if word.lower in ("impact", "affect", "interfere"):
        return False
    if word.tag in ("VB", "VBP") and word.dep != "acomp" and word.at(-1).lower != "be":
        return True
    joined = word.at(-2) if word.at(-1).lower in ("and", "or") else word
    if word.lower == "clear" and joined.tag == "VB" and word.at(1).is_noun:  # "acknowledge and clear alarms"
        return True
    has_object = word.at(1).lower in _ARTICLES and not word.lower.endswith("ly")
    return has_object and (is_modal(word.at(-1)) or word.at(-1).lower in ("and", "or", "to", "then", "not"))


def _is_degree(word: Word) -> bool:
    previous = word.at(-1)
    if word.lower in _OF_SIZE and previous.is_noun and word.at(-2).is_number:  # "8 characters long"
        return False
    if word.lower in ("high", "low") and word.dep != "amod" and word.head.lemma in ("set", "pull", "drive", "go"):
        return False  # a logic level
    return not (word.tag == "NN" and previous.pos in ("DET", "ADJ", "NOUN") and not word.at(1).is_noun)  # "a short"


def _precedes_noun(word: Word) -> bool:
    return word.dep in ("amod", "compound", "nmod") and not word.at(-1).is_noun and word.head.index > word.index


def _describes_several(word: Word) -> bool:
    return _precedes_noun(word) and (word.head.is_plural or word.head.lower in ("information", "data"))


def _is_unnamed(word: Word) -> bool:
    """ "The selected files" points back at something."""
    return _describes_several(word) and word.at(-1).lower not in ("the", "its", "their", "all")


def _is_left_to_reader(word: Word) -> bool:
    """ "For details, see chapter 4" says where they are."""
    return word.at(-1).lower not in ("for", "more", "further", "following") and not any(
        other.lemma in _POINTS_ELSEWHERE for other in word.sentence.words
    )


_BY_LIST: dict[str, Callable[[Match, Vocabulary], bool]] = {
    "loophole": _is_escape,
    "hedge": _is_escape,
    "non-verifiable-term": _is_open_end,
    "approximation": _blurs_a_number,
    "open-example": _leads_to_examples,
    "unstated-value": _stands_for_a_value,
    "vague-verb": _is_aim,
    "general-verb": _is_required_action,
    "quality-noun": _is_quality,
}
_BY_WORD: dict[str, Callable[[Word], bool]] = {
    **dict.fromkeys(_ONLY_AHEAD_OF_A_NOUN, _precedes_noun),
    **dict.fromkeys(word_set("common different possible main key core old growing increasing"), _describes_several),
    **dict.fromkeys(word_set("selected known related associated protected existing"), _is_unnamed),
    **dict.fromkeys(word_set("detail details detailed"), _is_left_to_reader),
    **dict.fromkeys(word_set("similar comparable compliant"), lambda word: word.at(1).lower not in ("to", "with")),
    **dict.fromkeys(
        word_set("impact affect interfere"),
        lambda word: any(o.lower in ("not", "no", "without") for o in word.before(3)),
    ),
    **dict.fromkeys(
        word_set("threshold thresholds"), lambda word: not has_measure(word.sentence.words) and not word.at(-1).is_noun
    ),
    # "This is important" stresses a point, and picks out nothing.
    **dict.fromkeys(word_set("important essential"), lambda word: word.dep != "acomp" or word.in_condition),
    "better": lambda word: word.at(-1).lower != "or",
    "certain": lambda word: word.at(-1).lemma not in ("be", "make"),
    "close": lambda word: word.at(1).lower in ("to", "enough", "together") or word.at(1).lemma in _NEARNESS,
    "earlier": lambda word: word.at(-1).tag not in ("VBN", "VBD", "CC"),  # "the file opened earlier" points back
    "extended": lambda word: _precedes_noun(word) and word.head.lemma in _SPANS,
    "hard": lambda word: word.at(1).lower == "to",
    "needs": lambda word: word.is_plural and word.at(1).lower != "to",
    "particular": lambda word: word.at(-1).lower == "a",
    "various": lambda word: word.at(-1).lower != "the",
    "very": lambda word: word.at(1).lower not in _EXACTLY,
    "well": lambda word: word.pos == "ADV" and (word.at(1).tag == "VBN" or word.at(-1).is_verb),
}
