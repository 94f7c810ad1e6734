from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.terms import defined_words, fixed_words
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import PhraseList, word_set
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.checks import Facts
from reviewer.model.finding import UNCLEAR_PHRASE
from reviewer.model.rule_info import RuleInfo

_LEAST_CHANCE = 0.1
_SHARE_OF_TOP = 0.55  # a neighbour with this much of the strongest word's chance belongs to its phrase
_SLOPE = 1.3  # a steeper rise leads to another phrase
_MOST_WORDS = 6
_NO_MEANING = word_set("PUNCT SPACE CCONJ SCONJ PART ADP AUX PRON X SYM")
_SMALL_WORDS = word_set("a an the at such")
# The problem and the advice for each kind of fault.
_SAYS = {
    "vague": (
        "“{}” can mean more to one reader than to another.",
        "Which cases count? Give a value, a list or a test.",
    ),
    "quality": ("“{}” claims a quality with no way to check it.", "Measured how? State the test and what passes it."),
    "optional": ("“{}” leaves it open whether this must be done.", "Is it required? Say so, or say when it is."),
    "open": ("“{}” leaves the list open.", "What else is included? List all that must be built and tested."),
    "missing-value": ("“{}” stands where a value is needed.", "How much, or which? Give the value or the limit."),
    "reference": (
        "It is not clear what “{}” refers to.",
        "Which one? Name the thing, or the document and its section.",
    ),
    "underspecified": (
        "“{}” is too general to build or test.",
        "What exactly is wanted? Name the items or the result, here or in the glossary.",
    ),
    "structure": ("“{}” can be read in more than one way.", "Which reading is meant? Reword it, or use a list."),
    "non-atomic": (
        "A further obligation starts at “{}”.",
        "Could it pass or fail alone? Then give it a row of its own.",
    ),
    "boundary": (
        "The limit in “{}” can be read in two ways.",
        "Is it a least or a greatest value, and is it included?",
    ),
    "grammar": ("“{}” reads like a slip.", "Is a word missing, wrong or left over? Reword it."),
}


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    tags = vocabulary.tags_of(statement.text)
    removed = PhraseList(entry.lower() for entries in vocabulary.profile.removed_words.values() for entry in entries)
    terms = defined_words(statement, vocabulary) | fixed_words(statement, vocabulary)
    allowed = terms.union(*(match.words for match in removed.find(statement.words)))
    peaks = {word: peak for word in statement.words if (peak := tags.peak(word.start, word.end)) is not None}
    chances = {word: tags.chance(peak) for word, peak in peaks.items()}
    tops = sorted((word for word in chances if chances[word] >= _LEAST_CHANCE), key=chances.__getitem__, reverse=True)
    for top in tops:
        if top not in chances or _says_little(top):
            continue
        phrase = _phrase_around(top, chances)
        _use_up(phrase, chances)
        if top not in allowed and not _names_a_type(top):
            kinds = tags.kinds(peaks[top])
            is_action = len(phrase) == 1 and top.is_verb and top.tag != "VBN"  # which cannot refer to anything
            kind = max((one for one in kinds if not (is_action and one == "reference")), key=kinds.__getitem__)
            problem, advice = _SAYS[kind]
            yield hit(phrase, problem.format(spell(phrase)), advice=advice, kind=kind)


def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    """For the classifier, which then need not run the tagger again."""
    return Facts(tagged=vocabulary.tags_of(statement.text).summary)


def _phrase_around(top: Word, chances: dict[Word, float]) -> list[Word]:
    phrase = [top]
    while len(phrase) < _MOST_WORDS:
        best = max(phrase[0].at(-1), phrase[-1].at(1), key=lambda word: chances.get(word, 0))
        if chances.get(best, 0) < _SHARE_OF_TOP * chances[top]:
            break
        phrase = [best, *phrase] if best.index < top.index else [*phrase, best]
    for edge, step in ((0, -1), (-1, 1)):
        while phrase[edge] is not top and _says_little(phrase[edge]):
            del phrase[edge]
        while _is_joined(phrase[edge], step) and phrase[edge].at(2 * step).checkable:  # never half of "self-service"
            phrase = sorted([*phrase, phrase[edge].at(step), phrase[edge].at(2 * step)], key=lambda word: word.index)
    while phrase[-1].dep == "compound" and phrase[-1].at(1).is_noun and phrase[-1].at(1).checkable:
        phrase.append(phrase[-1].at(1))
    return phrase


def _names_a_type(word: Word) -> bool:
    """As half of "snap-fit" does in "snap-fit lid"."""
    return (_is_joined(word, -1) and word.at(1).is_noun) or (_is_joined(word, 1) and word.at(3).is_noun)


def _says_little(word: Word) -> bool:
    return word.pos in _NO_MEANING or word.lower in _SMALL_WORDS or word.lower in "-/"


def _is_joined(word: Word, step: int) -> bool:
    sign = word.at(step)
    return sign.lower in ("-", "/") and sign.at(-1).end == sign.start and sign.end == sign.at(1).start


def _use_up(phrase: list[Word], chances: dict[Word, float]) -> None:
    """With the slopes on both sides, which are no phrases of their own."""
    used = list(phrase)
    for edge, step in ((phrase[0], -1), (phrase[-1], 1)):
        while _LEAST_CHANCE <= chances.get(edge.at(step), 0) <= _SLOPE * chances.get(edge, 1):
            used.append(edge := edge.at(step))
    for word in used:
        chances.pop(word, None)


RULE = Rule(
    RuleInfo(
        id=UNCLEAR_PHRASE,
        title="Unclear phrase",
        tier=2,
        explanation="No word list holds every unclear phrase. A small language model, which runs on this computer, has "
        "learnt from inspected specifications which words get a requirement sent back. It speaks where no other rule "
        "does, and never blocks.",
        advice="If a tester would have to ask what it means, say exactly what is wanted.",
        provenance="Our own; fine-tuned from all-MiniLM-L6-v2",
    ),
    check=check,
    facts=facts,
    flags=("The depot shall [[coordinate]] with the carriers.",),
    passes=("The gate shall close within 4 s of the stop command.", "The gate shall open for a heavy goods vehicle."),
)
