from collections.abc import Iterator

from reviewer.detectors.rules.obligations import carriers, has_obligation
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import is_modal, participle_after, subject_of, verb_of
from reviewer.language.nouns import between
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.finding import Fix
from reviewer.model.rule_info import RuleInfo

_SPLIT = "Split into two requirements"
_SECOND = "A second obligation starts here, and it needs its own test."
# A part with one of these leans on the other part, and would lose its meaning in a row of its own.
_LEANS = word_set(
    """it its they them their he she his her this these those such otherwise then however hence therefore thus so
    instead else addition also likewise same other there"""
)


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    first: Word | None = None
    is_bound = any(has_obligation(sentence, vocabulary) for sentence in statement.sentences)
    for sentence in statement.sentences:
        for modal in carriers(sentence, vocabulary):
            if is_bound and not has_obligation(sentence, vocabulary) and modal.lower != "should":
                continue
            if modal.own and first is not None and modal.at(-1).lower != "/":
                yield _second_obligation(statement, first, modal)
                return
            if modal.own:
                first = modal
            if verb := _second_action(modal):
                joint = _joint_before(verb)
                fixes = (
                    []
                    if modal.at(1).lower in ("not", "never")
                    else _split(statement, joint, _opening(statement, modal))
                )
                yield hit(between(joint, verb), _SECOND, fixes=fixes, kind="action")
                return
    if first is None and (command := _second_command(statement)):
        yield hit([command, *command.after(1)], _SECOND, kind="command")


def _second_command(statement: Statement) -> Word | None:
    """In a row written as orders: "Draw the map. Also list the wells."."""
    roots = (sentence.root for sentence in statement.sentences if not sentence.is_item)
    commands = [
        root for root in roots if root.tag == "VB" and root.checkable and root.lemma not in ("see", "note", "refer")
    ]
    commands = [root for root in commands if all(word.pos in ("ADV", "PUNCT") for word in root.before(root.index))]
    return commands[1] if len(commands) > 1 else None


def _second_action(modal: Word) -> Word | None:
    """A verb joined on to the obligation's, where each has an object or complement of its own."""
    first = verb_of(modal)
    first = participle_after(first) or first
    for verb in first.conjuncts():
        joint = _joint_before(verb)
        is_action = (
            verb.is_verb and verb.own and verb.tag == first.tag and not verb.dependents("nsubj", "nsubjpass", "aux")
        )
        is_main = not verb.in_condition and not verb.in_rationale
        if is_action and is_main and joint.lower in ("and", "but") and joint.own and joint.at(-1) is not first:
            said_of_first = between(first.at(1), joint.at(-1))
            if any(word.is_noun or word.pos in ("PRON", "ADJ") for word in said_of_first) and first.at(1).lower != ",":
                return verb
    return None


def _joint_before(word: Word) -> Word:
    joint = word.at(-1)
    while joint.pos == "ADV" or joint.lower in ("then", "not", "be"):
        joint = joint.at(-1)
    return joint


def _second_obligation(statement: Statement, first: Word, second: Word) -> Hit:
    fixes: list[Fix] = []
    if second.sentence is not first.sentence:
        start = second.sentence.own_words[0].start
        is_plain = len(statement.sentences) == 2 and not any(word.in_condition for word in statement.words)
        if is_plain and not second.sentence.is_item and _stands_alone(second.sentence.words):
            kept = len(statement.text[:start].rstrip())
            fixes = [Fix(_SPLIT, kept, len(statement.text), "", (statement.text[start:].strip(),))]
    elif (joint := _joint_before(second)).lower in ("and", "but"):
        fixes = _split(statement, joint, _opening(statement, first.at(-1)))
    elif subject := subject_of(second):
        joint = subject.subtree()[0].at(-1)
        condition = [word for word in first.sentence.words[: first.index] if word.in_condition]
        opening = f"{spell(condition).rstrip(',')}, " if condition and condition[0].index == 0 else ""
        fixes = _split(statement, joint, opening) if joint.lower in ("and", "but", ";") else []
    verb = verb_of(second)
    words = between(second, verb) if 0 < verb.index - second.index < 4 else [second]
    return hit(words, _SECOND, fixes=fixes, kind="clause" if second.sentence is first.sentence else "sentence")


def _stands_alone(words: list[Word]) -> bool:
    return _LEANS.isdisjoint(word.lower for word in words)


def _opening(statement: Statement, last: Word) -> str:
    """The sentence up to `last`, which both halves share."""
    if not last.own:
        return ""
    if is_modal(last) and participle_after(last.at(1)):
        last = last.at(1)
    return statement.text[last.sentence.own_words[0].start : last.end] + " "


def _split(statement: Statement, joint: Word, opening: str) -> list[Fix]:
    if not joint.own or not joint.at(1).own or joint.sentence.has_items or len(statement.sentences) > 1:
        return []
    words = joint.sentence.words
    # A condition, a deadline or a purpose may cover both halves, and only one that leads is repeated.
    covering = [word for word in words if word.in_condition or word.in_rationale or word.lower == "within"]
    is_repeated = all(word.own and word.end <= words[0].start + len(opening) for word in covering)
    is_noun_phrase = joint.at(1).is_verb and joint.at(2).is_noun  # "numbers and batch numbers"
    if not is_repeated or is_noun_phrase or joint.lower == "but" or not _stands_alone(words[joint.index :]):
        return []
    if joint.at(1).lower == "be":
        opening = opening.removesuffix("be ")
    rest = opening + statement.text[joint.at(1).start :].strip()
    kept = len(statement.text[: joint.start].rstrip(" ,\n"))
    return [Fix(_SPLIT, kept, len(statement.text), ".", (rest[:1].upper() + rest[1:],))]


RULE = Rule(
    RuleInfo(
        id="non-atomic",
        title="More than one requirement",
        tier=2,
        explanation="A row with two obligations can be half met, and cannot be traced, prioritised or tested as one.",
        advice="Give each obligation a row of its own, and repeat the condition in each.",
        provenance=f"{INCOSE}, R18 and R19",
    ),
    check=check,
    flags=(
        "The oven shall lock the door [[and start]] the fan.",
        "The oven shall lock the door and [[shall start]] the fan.",
        "The oven shall lock the door. The fan [[shall run]] for 60 s.",
        "Lock the door. Also [[start the]] fan.",
    ),
    passes=(
        "The oven shall log the time and the temperature.",
        "When the cook shuts the door and presses Start, the oven shall heat.",
        "The oven shall lock the door. A locked door cannot be opened by hand.",
    ),
)
