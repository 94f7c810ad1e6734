"""Turns a profile's own phrase rules into rules. Phrases are matched word by word, never as regular expressions."""

import functools
import re
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit, rewrite
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.cleaning import clean_text
from reviewer.language.syntax import Statement
from reviewer.model.finding import normal_phrase
from reviewer.model.profile import TeamRule
from reviewer.model.rule_info import RuleInfo

_ANY_WORD = "*"
_PIECE = re.compile(r"\w+|[^\w\s-]")  # hyphens count as spaces

Piece = tuple[str, str, int, int]  # as written and its base form, in small letters; its start and end
Phrases = dict[str, list[list[str]]]  # by first piece


@functools.lru_cache(maxsize=512)
def team_rule(own: TeamRule) -> Rule:
    phrases, unless = _indexed(own.phrases), _indexed(own.unless)

    def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
        pieces = _pieces(statement)
        reached = 0
        for start, end in _matches(phrases, pieces):
            if start < reached or any(first <= start and end <= last for first, last in _matches(unless, pieces)):
                continue
            if words := [word for word in statement.words if word.start < end and start < word.end]:
                reached = words[-1].end
                fixes = [rewrite(words, own.replacement)] if own.replacement else []
                yield hit(words, own.message, f"{own.message} What is meant here?", fixes=fixes)

    shown = ", ".join(f"“{phrase}”" for phrase in own.phrases[:10]) + " and more" * (len(own.phrases) > 10)
    title = own.name.replace("-", " ").capitalize()
    advice = f"Write “{own.replacement}”." if own.replacement else own.message
    info = RuleInfo(own.id, title, own.tier, f"The team's profile flags {shown}.", advice, "The team's profile")
    return Rule(info, (), (), check=check, in_rationale_field=True, any_language=True)


def _indexed(phrases: tuple[str, ...]) -> Phrases:
    index: Phrases = {}
    for parts in sorted((_PIECE.findall(normal_phrase(phrase)) for phrase in phrases), key=len, reverse=True):
        if parts:
            index.setdefault(parts[0], []).append(parts)
    return index


@functools.lru_cache(maxsize=2)
def _pieces(statement: Statement) -> list[Piece]:
    """Cut like the phrases, and not as the parser does, so that "and/or" and "C++" match as they are typed."""
    bases = {(word.start, word.end): word.lemma for word in statement.words if word.is_noun or word.is_verb}
    bases |= {(word.start, word.end): word.lower.removesuffix("s") for word in statement.words if word.pos == "PROPN"}
    clean = clean_text(statement.text)
    spelled = ((normal_phrase(found[0]), clean.original(*found.span())) for found in _PIECE.finditer(clean.text))
    return [(written, bases.get(span, written), *span) for written, span in spelled]


def _matches(phrases: Phrases, pieces: list[Piece]) -> Iterator[tuple[int, int]]:
    for place, (written, base, start, _) in enumerate(pieces if phrases else ()):
        for key in dict.fromkeys((written, base, _ANY_WORD)):
            for parts in phrases.get(key, ()):
                run = pieces[place : place + len(parts)]
                if len(run) == len(parts) and all(map(_fits, parts, run)):
                    yield start, run[-1][3]


def _fits(part: str, piece: Piece) -> bool:
    return part in piece[:2] or (part == _ANY_WORD and piece[0][:1].isalnum())
