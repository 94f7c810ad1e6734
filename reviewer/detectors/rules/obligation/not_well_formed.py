import re
from collections.abc import Iterator

from reviewer.detectors.rules.obligations import carriers
from reviewer.detectors.rules.rule import Hit, Rule, hit, rewrite
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.dictionary import is_everyday
from reviewer.language.modals import BINDING, MODALS, is_modal, verb_of
from reviewer.language.nouns import between
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Sentence, Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

_NEVER_LAST = frozenset({"the", "an", "and", "or", "but", "if", "when", "unless", "than", "whose", "including", "its"})
_STRANDABLE = frozenset({"to", "of", "with", "for", "from", "by", "at", "into", "within", "that", "a", "as", "be"})
_NEEDS_OBJECT = frozenset({"provide", "include", "contain", "have", "allow", "ensure", "enable", "support", "use"})
_SUBJECTS = word_set("i we you he she it they")
_CLOSING = {"(": ")", "[": "]"}
_INTERVAL = re.compile(r"[\[(] ?[-+−]?[\w.∞]{1,12} ?[,;] ?[-+−]?[\w.∞]{1,12} ?[)\]]")  # [0, 64)
_NO_VERB = word_set("the a an is are has able")
_INFLECTED = re.compile(r"(?!embed|shed|shred)[a-z]{2,}(?:[^e]ed|[^aisu]s)")
_NEVER_AHEAD_OF = {
    **dict.fromkeys(("shall", "must", "should", "will"), word_set("shall must should will may can")),
    **dict.fromkeys(("and", "or"), word_set("and or")),
    **dict.fromkeys(("the", "an"), word_set("the a an")),
}
_KEEP_ONE = "Which word is meant? Delete the other."


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for sentence in statement.sentences:
        modals = [word for word in carriers(sentence, vocabulary) if word.own and word.lower in MODALS]
        if modals and not sentence.is_item and _lacks_subject(modals[0]):
            message = f"Nothing stands before “{modals[0].text}” to say who or what is bound."
            yield hit(modals[0], message, advice="Who or what must do this? Name it first.", kind="no subject")
        yield from filter(None, map(_wrong_verb, modals))
    for word in statement.words:
        if word.text in _NEVER_AHEAD_OF and word.at(1).text in _NEVER_AHEAD_OF[word.text] - {word.text}:
            pair = [word, word.at(1)]
            yield hit(pair, f"“{spell(pair)}” is left over from an edit.", advice=_KEEP_ONE, kind="leftover")
    if statement.sentences and not statement.has_items and (ending := _broken_end(statement.sentences[-1])):
        message = f"The statement breaks off after “{spell(ending)}”."
        yield hit(ending, message, advice="What comes next? Finish the sentence.", kind="broken off")
    text = _INTERVAL.sub(lambda interval: " " * len(interval[0]), statement.text)
    for opening, closing in _CLOSING.items():
        opened = [word for word in statement.words if word.text == opening == text[word.start]]
        if opened and text.count(opening) > text.count(closing) and not statement.has_items:
            words = [opened[-1], *opened[-1].after(1)]
            advice = "Close the bracket, and check that no words were lost."
            yield hit(words, "A bracket opens and is never closed.", advice=advice, kind="bracket")


def _wrong_verb(modal: Word) -> Hit | None:
    verb = verb_of(modal)
    if verb.at(1).text == ")" or modal.lower == "ought" or modal.at(1).lower in (",", "("):  # "shall a) open"
        return None
    if verb.lower in _NO_VERB or (verb.lower == "to" and verb.at(1).pos in ("VERB", "AUX")):
        words = between(modal, verb) if verb.lower == "to" else [modal, modal.at(1)]
        fixes = []
    elif verb.checkable and _INFLECTED.fullmatch(verb.text) and verb.at(1).lower != "-" and not is_modal(verb.at(1)):
        words = between(modal, verb)
        # "Shall stopped" may have lost its "be", so only an -s form has one repair.
        fixes = [rewrite(verb, verb.lemma)] if verb.tag == "VBZ" and is_everyday(verb.lemma) else []
    else:
        return None
    advice = f"Follow “{modal.text}” with a verb in its plain form, and check that no word was lost."
    return hit(words, f"“{spell(words)}” is not grammatical.", fixes=fixes, advice=advice, kind="verb form")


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
    may_strand = may_strand or any(word.is_noun and word.at(1).lower in _SUBJECTS for word in words)  # with no "that"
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
        explanation="A statement that lacks its subject or its verb, that breaks off, or that keeps words from an "
        "earlier wording has lost part of its meaning, often in copying.",
        advice="Restore the missing part: who shall do what, to what.",
        provenance="ISO/IEC/IEEE 29148:2011, 5.2.4",
    ),
    check=check,
    flags=(
        "[[Shall]] be painted grey.",
        "The scanner shall offer the [[ability to]]",
        "The hoist [[shall stops]] at the top.",
        "The hoist [[shall stopped]] at the top.",
        "The hatch [[shall will]] close.",
        "The receipt shall list [[the following]]:",
        "The gauge shall show the level [[(in]] litres.",
    ),
    passes=(
        "The hoist shall stop at the top.",
        "The receipt shall list: ¶ - the price, and",
        "The agent shall log each host that it connects to.",
        "A guest shall ask for each room they have no key to",
        "When the lid opens the rotor shall stop.",
        "The angle shall lie in the range [0, 360).",
    ),
)
