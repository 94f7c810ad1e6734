"""Boils a requirement down to what it says, so that two can be compared without their parses."""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum

from reviewer.detectors.rules.document.quantities import Amount, amounts
from reviewer.detectors.rules.spelling.dictionary import american
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import is_modal
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word
from reviewer.model.checks import NO_FACTS, Facts, GistTokens

AGAIN = "+"  # added to a token each time that it recurs

_MOST_TOKENS = 150
_FILLERS = word_set(
    """a an the of to be is are was were been being that which who this these those it its their they them 's ’s s and
    for in at by with from as into onto upon then also do does has have having there able ability capability capable
    when if whenever than"""
)
_NEGATIONS = word_set("not n't n’t no never without nor neither")
_LIMITS = word_set("only all any some every each always exactly solely or unless except")
_STRENGTHS = {"shall": "shall", "must": "shall", "ought": "should", "might": "may", "can": "may", "could": "may"}
_LEADS_TO_AMOUNT = word_set("= < > ≤ ≥ maximum minimum exceed exceeds least most than")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|(?<![su])s)$")
_STEM_END = re.compile(r"(?<=..)(?:ie|[eiy]|(?<=([b-df-hj-np-tv-z]))\1)$")


class TokenKind(StrEnum):
    """What a token is. Its letter is a capital within a condition."""

    THING = "t"
    QUALITY = "j"  # describes a thing
    LABEL = "l"  # a number that names a thing, a quoted label or a code
    ACTION = "v"
    OTHER = "w"
    AMOUNT = "a"
    NEGATION = "n"
    MODAL = "m"
    LIMIT = "q"


def gist_facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    seen: Counter[str] = Counter()
    tokens: list[str] = []
    kinds, starts, ends = [], [], []
    for token, kind, word, start, end in _tokens(statement, vocabulary):
        if len(tokens) == _MOST_TOKENS:  # the rest counts as one token, so that a difference there is still one
            token, kind, end = "".join(statement.text[start:].split()), TokenKind.LABEL, len(statement.text)
        tokens.append(token + AGAIN * seen[token])
        kinds.append(kind.upper() if word.in_condition else kind.value)
        starts.append(start)
        ends.append(end)
        seen[token] += 1
        if len(tokens) > _MOST_TOKENS:
            break
    return Facts(gist=GistTokens(tuple(tokens), "".join(kinds), tuple(starts), tuple(ends))) if tokens else NO_FACTS


@functools.lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """Cruder than a lemma, but the same for a word in every sentence."""
    return _STEM_END.sub("", _ENDING.sub("", american(word)))


def _tokens(statement: Statement, vocabulary: Vocabulary) -> Iterator[tuple[str, TokenKind, Word, int, int]]:
    numbers = {amount.start: amount for amount in amounts(statement, vocabulary)}
    reached = 0
    for word in (word for sentence in statement.sentences for word in sentence.own_words):
        if word.start < reached:
            continue
        amount = numbers.get(word.start)
        if amount and amount.end >= word.end and _is_amount(word, amount):
            reached = amount.end
            yield (
                f"{amount.size:.9g}~{amount.unit.quantity if amount.unit else ''}",
                TokenKind.AMOUNT,
                word,
                word.start,
                reached,
            )
        elif word.lower == "non" and word.at(1).lower == "-" and word.at(2).own:
            reached = word.at(2).end
            yield "non" + stem(word.at(2).lower), TokenKind.QUALITY, word, word.start, reached
        elif meaning := _meaning(word, _like_verbs(vocabulary)):
            yield *meaning, word, word.start, word.end


def _is_amount(word: Word, amount: Amount) -> bool:
    """ "Floor 2" names a floor, and "2 floors" counts them."""
    previous, following = word.at(-1), word.at(1)
    if amount.unit and (len(amount.written_unit) > 1 or not previous.is_noun or following.start > word.end):
        return True
    if previous.lower in _LEADS_TO_AMOUNT or (following.is_plural and not previous.is_noun):
        return True
    is_joined = previous.end == word.start and previous.lower in ("-", "#", "_", "/")
    return not (previous.is_noun or is_joined or word.index == 0 or previous.text.istitle())


@functools.lru_cache(maxsize=1)
def _like_verbs(vocabulary: Vocabulary) -> dict[str, str]:
    groups = [[stem(verb.strip()) for verb in entry.split("/")] for entry in sorted(vocabulary["like-verb"].entries)]
    return {verb: group[0] for group in groups for verb in group}


def _meaning(word: Word, like_verbs: Mapping[str, str]) -> tuple[str, TokenKind] | None:
    text = "".join(word.text.casefold().split()).replace(AGAIN, "＋")
    if text in ("<", ">", "≤", "≥", "<=", ">="):
        return ("less" if text[0] in "<≤" else "mor"), TokenKind.OTHER
    if not any(map(str.isalnum, text)):
        return None
    if word.literal or not text.replace("'", "").replace("’", "").isalpha() or word.lower == "name" != text:
        return text, TokenKind.LABEL
    if len(text) == 1 and word.text.isupper() and word.index > 0:  # "pump A"
        return text, TokenKind.LABEL
    if text in _FILLERS:
        return None
    if text in _NEGATIONS:
        return ("not?" if word.in_condition else "not"), TokenKind.NEGATION
    if is_modal(word):
        return _STRENGTHS.get(text, text), TokenKind.MODAL
    if text in _LIMITS:
        return ("all" if text in ("every", "each") else text), TokenKind.LIMIT
    token = like_verbs.get(stem(text), stem(text))  # whatever the tag, which differs between like sentences
    if (word.at(-1).lower in ("shall", "must") and word.pos != "ADV") or (word.is_verb and word.dep != "amod"):
        return token, TokenKind.ACTION
    if word.pos in ("ADJ", "VERB"):
        return token, TokenKind.QUALITY
    return token, TokenKind.THING if word.is_noun or word.pos in ("NUM", "X") else TokenKind.OTHER
