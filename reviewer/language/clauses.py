"""Finds the conditions and the rationale of a sentence.

A marker such as "if" or "so that" only proposes a clause. The dependency tree says whether it opens one and where that
ends. The parser often misplaces the main clause of a long sentence, so the obligation's own position overrules it.
"""

from collections.abc import Iterator

from reviewer.language.modals import BINDING, is_modal
from reviewer.language.phrases import Match, PhraseList, word_set
from reviewer.language.syntax import Sentence, Word

_CONDITIONS = PhraseList(
    """if, when, whenever, unless, while, whilst, once, until, till, where, wherever, after, before, upon, during
    provided that, providing that, assuming, as long as, so long as, as soon as, each time, every time, in case
    in the case, in cases, in the event, in the absence of, on condition that, on receipt, on reception, on detection
    should""".replace("\n", ",").split(",")
)
_REASONS = PhraseList(
    """so that, so, in order to, in order that, in order for, so as to, because, since, for the purpose of, thereby
    with the aim of, with the goal of, for the sake of, to, rationale, reason, justification
    ensuring, allowing, enabling, making""".replace("\n", ",").split(",")
)
RATIONALE_LABELS = word_set("rationale reason justification")
# After these, "if" and "when" open an indirect question.
_ASKING = frozenset({"ask", "check", "decide", "determine", "know", "see", "specify", "tell", "test", "verify"})
_AIMS = word_set(
    """achieve aid allow assist assure avoid enable encourage enhance ensure facilitate guarantee help improve
    increase keep maintain make maximise maximize minimise minimize mitigate optimise optimize permit preserve
    prevent promote protect reduce safeguard simplify support"""
)
# After these, an infinitive is what is required and not why.
_TAKES_INFINITIVE = word_set(
    """ability able allow capability configure design enable have means mechanism need option permit possible
    require use want way"""
)


def mark_clauses(sentence: Sentence) -> None:
    for clause in conditions(sentence):
        for word in clause:
            word.in_condition = True
    for clause in rationales(sentence):
        for word in clause:
            word.in_rationale = True


def conditions(sentence: Sentence) -> Iterator[list[Word]]:
    for marker in _CONDITIONS.find(sentence.words):
        if not marker.first.literal and _opens_condition(marker):
            yield _clause(marker)


def rationales(sentence: Sentence) -> Iterator[list[Word]]:
    for marker in _REASONS.find(sentence.words):
        if marker.entry in RATIONALE_LABELS:
            if marker.last.at(1).lower == ":" and not marker.first.at(-1).text.isalpha():
                yield sentence.words[marker.first.index :]
        elif not marker.first.literal and _opens_rationale(marker):
            yield _clause(marker)


def _opens_condition(marker: Match) -> bool:
    word, previous = marker.first, marker.first.at(-1)
    match marker.entry:
        case "should":  # "Should the link fail, ..."
            return word.index == 0 and word.at(1).pos in ("DET", "NOUN", "PROPN", "PRON", "ADJ")
        case "if" | "when":
            return previous.lemma not in _ASKING and previous.lower not in ("as", "of", "about")
        case "where" | "wherever":
            return word.index == 0 or previous.lower == "," or (word.head.dep == "advcl" and not previous.is_noun)
        case "once":
            return word.index == 0 or word.dep == "mark" or word.at(1).lower in ("the", "all", "it", "they")
        case "after" | "before" | "until" | "till" | "upon" | "during":
            # With a mere noun, these state a condition only ahead of the obligation.
            has_verb = word.dep == "mark" or bool(word.dependents("pcomp"))
            is_trigger = marker.entry == "upon" and previous.lemma not in ("base", "depend", "agree", "act", "rely")
            return has_verb or is_trigger or word.index == 0 or previous.in_condition
    return True


def _opens_rationale(marker: Match) -> bool:
    word, following = marker.first, marker.last.at(1)
    match marker.entry:
        case "so":
            return following.pos in ("PRON", "DET", "NOUN") and word.at(-1).lower not in ("and", "or", "do", "if")
        case "since":
            return word.dep == "mark" and word.head.tag not in ("VBD", "VBN")
        case "ensuring" | "allowing" | "enabling" | "making":
            return word.at(-1).lower == "," and word.dep == "advcl"
        case "to":
            if word.index == 0:
                return following.tag == "VB" and any(is_modal(later) for later in word.sentence.words)
            governors = {earlier.lemma for earlier in word.before(4)} | {following.head.lemma}
            is_adjunct = following.dep in ("advcl", "relcl", "acl") and following.lemma in _AIMS
            return is_adjunct and not governors & _TAKES_INFINITIVE
    return True


def _clause(marker: Match) -> list[Word]:
    words, start = marker.first.sentence.words, marker.first.index
    limit = _bracket_end(marker.first)
    later = [word for word in words[marker.last.index + 1 : limit] if is_modal(word)]
    earlier = _since_break(marker.first)
    binding = next((word for word in later if word.lower in BINDING), None)
    if later and not any(is_modal(word) for word in earlier) and (binding or len(earlier) < 2):
        return words[start : _main_clause_start(marker, binding or _main_of(later))]
    if binding:
        limit = _main_clause_start(marker, binding)
    if marker.first.at(-1).lower == "," and is_modal(marker.first.at(-2)):  # "shall, if armed, fire"
        return words[start : next((word.index for word in words[start:limit] if word.lower == ","), limit)]
    return words[start : _tree_end(marker, limit)]


def _since_break(word: Word) -> list[Word]:
    earlier = word.sentence.words[: word.index]
    return earlier[max((other.index + 1 for other in earlier if other.lower == ";"), default=0) :]


def _main_of(modals: list[Word]) -> Word:
    strong = [modal for modal in modals if modal.lower in ("should", "will")] or modals
    return next((modal for modal in strong if modal.head.dep == "ROOT"), strong[-1])


def _bracket_end(marker: Word) -> int:
    """Where the bracket that holds the marker closes, or else the next semicolon or the sentence's end."""
    depth = 0
    for word in marker.sentence.words[marker.index :]:
        depth += (word.lower in ("(", "[")) - (word.lower in (")", "]"))
        if depth < 0 or (depth == 0 and word.lower == ";"):
            return word.index
    return len(marker.sentence.words)


def _main_clause_start(marker: Match, modal: Word) -> int:
    between = modal.sentence.words[marker.last.index + 1 : modal.index]
    if then := [word for word in between if word.lower == "then"]:
        return then[-1].index
    if modal.at(-1).lower in ("and", "or", "but"):
        return modal.index - 1
    commas = [word.index for word in between if word.lower == ","]
    if modal.at(-1).lower == "," and len(commas) > 2:  # "If X, the pump, once primed, shall"
        return commas[-3]
    subjects = [word for word in modal.head.dependents("nsubj", "nsubjpass", "expl") if word in between]
    edge = subjects[-1].subtree()[0].index if subjects else 0
    if edge > marker.last.index + 1 and (not commas or modal.sentence.words[edge - 1].lower in (",", "and")):
        return edge
    if commas:
        return commas[-1]
    articles = [word.index for word in between[1:] if word.lower in ("the", "a", "an") and word.at(-1).pos != "ADP"]
    return articles[-1] if articles else modal.index


def _tree_end(marker: Match, limit: int) -> int:
    """Past the clause's subtree, and on to the next comma: the parser tends to cut a trailing clause short."""
    last = marker.last
    anchor = last.head if last.head.index > last.index else last
    end = max(anchor.subtree()[-1].index, last.index) + 1
    words = last.sentence.words
    while end < limit and words[end].lower not in (",", ".", ":"):
        if words[end].pos == "CCONJ" and words[end].at(1).tag == "VB":  # the main clause goes on
            break
        end += 1
    return min(end, limit)
