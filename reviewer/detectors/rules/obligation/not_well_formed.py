from collections.abc import Iterator

from reviewer.detectors.rules.obligations import carriers
from reviewer.detectors.rules.rule import Hit, Rule, hit, rewrite
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import BINDING, MODALS, is_modal, verb_of
from reviewer.language.syntax import Sentence, Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

_NEVER_LAST = frozenset({"the", "an", "and", "or", "but", "if", "when", "unless", "than", "whose", "including", "its"})
_STRANDABLE = frozenset({"to", "of", "with", "for", "from", "by", "at", "into", "within", "that", "a", "as", "be"})
_NEEDS_OBJECT = frozenset({"provide", "include", "contain", "have", "allow", "ensure", "enable", "support", "use"})
_CLOSING = {"(": ")", "[": "]"}


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for sentence in statement.sentences:
        modals = [word for word in carriers(sentence, vocabulary) if word.own and word.lower in MODALS]
        if modals and not sentence.is_item and _lacks_subject(modals[0]):
            yield hit(modals[0], f"Nothing stands before “{modals[0].text}” to say who or what is bound.")
        for modal in modals:
            verb = verb_of(modal)
            if verb.at(1).text == ")":  # "shall a) open"
                continue
            if modal.at(1).lower == modal.lower or verb.lower in ("the", "a", "an", "is", "are", "has", "able"):
                yield hit([modal, modal.at(1)], f"“{modal.text}” is not followed by a verb in its plain form.")
            elif verb.tag == "VBZ" and verb.lower != verb.lemma and verb is modal.at(1):
                yield hit(
                    [modal, verb], f"“{modal.text} {verb.text}” is not grammatical.", fixes=[rewrite(verb, verb.lemma)]
                )
    if statement.sentences and not statement.has_items and (ending := _broken_end(statement.sentences[-1])):
        yield hit(ending, f"The statement breaks off after “{spell(ending)}”.")
    for opening, closing in _CLOSING.items():
        opened = [word for word in statement.words if word.text == opening]
        if opened and statement.text.count(opening) > statement.text.count(closing) and not statement.has_items:
            yield hit([opened[-1], *opened[-1].after(1)], "A bracket opens and is never closed.")


def _lacks_subject(modal: Word) -> bool:
    ahead = modal.sentence.words[: modal.index]
    if ahead and ahead[0].in_condition and ahead[-1].lower not in (",", "then"):
        return False  # without a comma, the subject may have been read as part of the condition
    return not any(
        word.text[:1].isalnum() or word.lower == "name"
        for word in ahead
        if not word.in_condition and word.lower not in ("then", "the")
    )


def _broken_end(sentence: Sentence) -> list[Word]:
    words = sentence.own_words
    has_stop = bool(words) and words[-1].text == "."
    has_colon = bool(words) and words[-1].text == ":"
    while words and words[-1].text in (".", ":", ",", ";"):
        words = words[:-1]
    if len(words) < 2 or words[-1].literal or (words[-1].text != words[-1].lower and not is_modal(words[-1])):
        return []
    last = words[-1]
    if sentence.is_item and (last.lower in ("and", "or") or (len(words) < 8 and not has_colon)):
        return []
    # "The port that it listens to" ends properly, and so does "shall be accounted for".
    may_strand = last.at(-1).is_verb and not is_modal(last.at(-2)) and (has_stop or last.at(-1).tag == "VBN")
    may_strand = may_strand or any(word.dep == "relcl" or word.tag in ("WDT", "WP") for word in words)
    wants_infinitive = last.lower == "to" and last.at(-1).lower in ("able", "ability", "capability", "possible")
    is_broken = (
        (has_colon and last.lower == "following")  # other colons may lead to a table or to code
        or wants_infinitive
        or last.lower in _NEVER_LAST
        or last.lower in BINDING
        or (last.lower in _STRANDABLE and not may_strand)
        or (last.lower in _NEEDS_OBJECT and last.at(-1).lower in BINDING and not may_strand)
    )
    return words[-2:] if is_broken else []


RULE = Rule(
    RuleInfo(
        id="not-well-formed",
        title="Not well formed",
        tier=2,
        explanation="A statement that lacks its subject or its verb, or that breaks off, has lost part of its meaning, "
        "often in copying.",
        advice="Restore the missing part: who shall do what, to what.",
        provenance="ISO/IEC/IEEE 29148:2011, 5.2.4",
    ),
    check=check,
    flags=(
        "[[Shall]] be painted grey.",
        "The scanner shall offer the [[ability to]]",
        "The hoist [[shall stops]] at the top.",
        "The receipt shall list [[the following]]:",
        "The gauge shall show the level [[(in]] litres.",
    ),
    passes=(
        "The hoist shall stop at the top.",
        "The receipt shall list: ¶ - the price, and",
        "The agent shall log each host that it connects to.",
        "When the lid opens the rotor shall stop.",
    ),
)
