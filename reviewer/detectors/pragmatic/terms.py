"""Step 3 of the built-in engine: the terms that a reader could ask about, and the question for each."""

from collections.abc import Collection, Iterator, Sequence

from reviewer.detectors.pragmatic.results import Question
from reviewer.detectors.pragmatic.wording import Stems, mentions, stems_of, term_stems
from reviewer.detectors.rules.terms import is_name
from reviewer.language.nouns import is_phrase_head, noun_phrase
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.finding import WORDING_RULES, Finding, Part

# Not "weak-word": the rules keep that for the uses that they judge harmless.
_VAGUE_RULES = (WORDING_RULES - {"weak-word"}) | {"vague-time", "underspecified-noun"}
_MODALS = word_set("shall must should will may can")
_HELPING_VERBS = word_set("be have allow enable let permit provide require use include")
# They only frame what is required, or they name a way to build it.
_NO_TERM = word_set("ability capability means user system way minimum maximum number order part purpose case example")
_CITED = word_set("appendix annex section table figure version edition chapter clause")
_LONGEST_DEFINED = 6


def vague_questions(findings: Sequence[Finding]) -> list[Question]:
    """About the words that the rules found vague."""
    asked: list[Question] = []
    for found in sorted(findings, key=lambda found: found.start - found.end):
        if found.rule in _VAGUE_RULES and found.part is Part.TEXT and not found.is_light and term_stems(found.text):
            question = found.question or f"What exactly does “{found.text}” mean here, and how is it measured?"
            add_apart(asked, Question(found.text, found.start, found.end, question))
    return asked


def defined_questions(statement: Statement, defined: Collection[Stems]) -> Iterator[Question]:
    """About the terms that the document defines, so that the analyst sees where. Longer terms come first."""
    stems = stems_of(statement.text)
    names = {word.start for word in statement.words if word.text.isupper() or is_name(word) or word.is_number}
    for length in range(_LONGEST_DEFINED, 0, -1):
        for term in dict.fromkeys(stems[place : place + length] for place in range(len(stems) - length + 1)):
            if term in defined:
                start, end = next(mentions(term, statement.text))
                if not any(start <= name < end for name in names) and _is_whole_phrase(statement, start, end):
                    yield Question(
                        statement.text[start:end], start, end, f"What does “{statement.text[start:end]}” mean?"
                    )


def parsed_questions(statement: Statement) -> list[Question]:
    """About the things that are required, less names, cited standards and amounts; or else about the verbs."""
    words = [word for word in required_words(statement) if word.checkable]
    asked = []
    for noun in (word for word in words if word.text.isalpha() and is_phrase_head(word)):
        if phrase := _plain_phrase(noun):
            term, start = spell(phrase), phrase[0].start
            is_set = noun.is_plural or noun.lower in ("data", "information")
            question = f"Which {term} exactly, and which not?" if is_set else f"What exactly counts as “{term}” here?"
            asked.append(Question(statement.text[start : noun.end], start, noun.end, question))
    if asked or any(word.is_number or is_name(word) for word in words):
        return asked
    return [
        Question(verb.text, verb.start, verb.end, f"What exactly does “{verb.text}” involve here?")
        for verb in words
        if verb.tag in ("VB", "VBN") and verb.lemma not in _HELPING_VERBS
    ]


def required_words(statement: Statement) -> Iterator[Word]:
    """The words that follow "shall", those of a lead-in included; or all of a sentence that has no such word."""
    for sentence in statement.sentences:
        modal = next((word.index for word in sentence.words if word.lower in _MODALS), -1)
        yield from (word for word in sentence.words[modal + 1 :] if not word.in_rationale)


def add_apart(asked: list[Question], question: Question) -> None:
    """One question for each stretch of the text, and for each term."""
    term = stems_of(question.term)
    if not any(old.overlaps(question) or stems_of(old.term) == term for old in asked):
        asked.append(question)


def _plain_phrase(noun: Word) -> list[Word]:
    words = noun_phrase(noun, determiner=False)
    while len(words) > 1 and (words[0].tag in ("PRP$", "DT") or not words[0].checkable):
        words = words[1:]
    named = [place for place, word in enumerate(words) if is_name(word)]
    if named and len(words) - named[-1] > 2 and words[named[-1] + 1].text.isalpha():
        words = words[named[-1] + 1 :]  # the "audit events" of "Billing Service audit events"
    following = noun.at(1)
    is_named = any(is_name(word) or word.is_number or word.literal for word in words) or following.is_number
    return [] if is_named or noun.lemma in _CITED or (len(words) == 1 and noun.lemma in _NO_TERM) else words


def _is_whole_phrase(statement: Statement, start: int, end: int) -> bool:
    """Not the "data" of "data rate", nor the verb "signs" for the noun "sign"."""
    words = [word for word in statement.words if start <= word.start < end]
    if len(words) != 1:
        return bool(words)
    word = words[0]
    return word.pos in ("NOUN", "ADJ") and word.dep != "compound" and not word.dependents("compound", "nummod")
