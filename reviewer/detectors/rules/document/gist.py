"""Boils a requirement down to what it says, so that two can be compared without their parses."""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from reviewer.detectors.rules.quantities.amounts import amounts
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.dictionary import american
from reviewer.language.modals import is_modal
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word
from reviewer.language.units import Amount
from reviewer.model.checks import NO_FACTS, Facts, GistAmount, GistTokens, TokenKind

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


class _Token(NamedTuple):
    text: str
    kind: TokenKind
    first: Word
    end: int
    amount: Amount | None = None


def gist_facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    tokens = list(islice(_tokens(statement, vocabulary), _MOST_TOKENS + 1))
    if not tokens:
        return NO_FACTS
    if len(tokens) > _MOST_TOKENS:  # the rest counts as one token, so that a difference there is still one
        first = tokens[-1].first
        tokens[-1] = _Token("".join(statement.text[first.start :].split()), TokenKind.LABEL, first, len(statement.text))
    seen: Counter[str] = Counter()
    texts = []
    for token in tokens:
        texts.append(token.text + AGAIN * seen[token.text])
        seen[token.text] += 1
    gist = GistTokens(
        tokens=tuple(texts),
        kinds=tuple(token.kind for token in tokens),
        starts=tuple(token.first.start for token in tokens),
        ends=tuple(token.end for token in tokens),
        in_condition=tuple(place for place, token in enumerate(tokens) if token.first.in_condition),
        amounts=tuple(
            GistAmount(place, token.amount.size, token.amount.unit is not None)
            for place, token in enumerate(tokens)
            if token.amount
        ),
    )
    return Facts(gist=gist)


@functools.lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """Cruder than a lemma, but the same for a word in every sentence."""
    return _STEM_END.sub("", _ENDING.sub("", american(word)))


def _tokens(statement: Statement, vocabulary: Vocabulary) -> Iterator[_Token]:
    numbers = {amount.start: amount for amount in amounts(statement, vocabulary)}
    reached = 0
    for word in (word for sentence in statement.sentences for word in sentence.own_words):
        if word.start < reached:
            continue
        amount = numbers.get(word.start)
        if amount and amount.end >= word.start + len(word.text.rstrip(".")) and _is_amount(word, amount):
            reached = amount.end
            text = f"{amount.size:.9g} {amount.unit.quantity if amount.unit else ''}"
            yield _Token(text, TokenKind.AMOUNT, word, reached, amount)
        elif word.lower == "non" and word.at(1).lower == "-" and word.at(2).own:
            reached = word.at(2).end
            yield _Token("non" + stem(word.at(2).lower), TokenKind.QUALITY, word, reached)
        elif meaning := _meaning(word, _like_verbs(vocabulary)):
            yield _Token(*meaning, word, word.end)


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
