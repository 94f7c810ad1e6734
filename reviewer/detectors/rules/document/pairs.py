"""Pairs each requirement with the one that it repeats or contradicts, if any."""

import math
import re
import weakref
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from reviewer.detectors.rules.document.likeness import (
    SUBSTANCE,
    Clash,
    Gist,
    Likeness,
    Relation,
    Stems,
    is_about_another_thing,
    likeness,
)
from reviewer.detectors.rules.document.neighbours import likely_pairs
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.cleaning import clean_text
from reviewer.language.segments import opaque_spans, quoted_spans
from reviewer.language.units import unit_key
from reviewer.model.checks import DocumentInput, DocumentRow
from reviewer.model.finding import normal_phrase

_SYMBOL = re.compile(r"\d[\s-]*([^\W\d_]{1,4}(?:/s)?)\b")
_POWER = re.compile(r"(?<=\d)[⁰¹²³⁴-⁹⁻]+")
_QUOTE_MARK = re.compile(r"[\"'`“‘«]")
_FEWEST_TOKENS = 3
_PRIOR_ROWS = 20  # in a short document, every word counts about the same
# Similarity is the share of two rows' words that they have in common, rare words counting more.
_LEAST_NARROWER = 0.75
_LEAST_CLOSE = 0.5
_LEAST_LOOSE = 0.3
_RIVAL = 0.85  # a third row that is nearly as close makes a series of the pair
_RANKS = {Relation.CONFLICT: 3, Relation.SAME: 2, Relation.NARROWER: 1, Relation.LOOSE: 0}


@dataclass(frozen=True, slots=True)
class Pair:
    gist: Gist
    partner: Gist
    likeness: Likeness


# Two rules read the same pairs. A vocabulary lives for one run of the rules, and the pairs go with it.
_found: "weakref.WeakKeyDictionary[Vocabulary, tuple[DocumentInput, list[Pair]]]" = weakref.WeakKeyDictionary()


def pairs_in(document: DocumentInput, vocabulary: Vocabulary) -> list[Pair]:
    """At most one for each row."""
    if vocabulary not in _found or _found[vocabulary][0] is not document:
        _found[vocabulary] = document, _pairs(document, Stems(vocabulary))
    return _found[vocabulary][1]


def difference(gist: Gist, places: list[int], most: int = 3) -> str:
    """The stretches of the row that those tokens stand for, quoted."""
    runs: list[list[int]] = []
    for place in places:
        if runs and place == runs[-1][1] + 1:
            runs[-1][1] = place
        else:
            runs.append([place, place])
    stretches = [" ".join(gist.row.text[slice(*gist.span(first, last))].split()) for first, last in runs[:most]]
    quoted = [f"“{stretch[:60]}{'…' * (len(stretch) > 60)}”" for stretch in stretches]
    return ", ".join(quoted) + " and more" * (len(runs) > most)


def _pairs(document: DocumentInput, stems: Stems) -> list[Pair]:
    groups = _groups(document)
    gists = [members[0] for members in groups.values()]
    scopes = [scope for scope, _ in groups]
    best: dict[str, tuple[tuple[int, float], Pair]] = {}
    for one, other, like, similarity in chain(_rewritten(groups), _alike(gists, scopes, stems)):
        rank = (_RANKS[like.relation], similarity)
        if one.row.key not in best or best[one.row.key][0] < rank:
            best[one.row.key] = rank, Pair(one, other, like)
        if other.row.key not in best or best[other.row.key][0] < rank:
            best[other.row.key] = rank, Pair(other, one, like.turned())
    pairs = [pair for _, pair in best.values()]
    close = [pair for pair in pairs if pair.likeness.relation is not Relation.LOOSE]
    if _holds_drafts(len(document.rows), len(close)):
        return pairs
    # As with a word-for-word copy, one finding settles a duplicate. In a conflict, either row may be the wrong one.
    places = {row.key: place for place, row in enumerate(document.rows)}
    return [
        pair
        for pair in close
        if pair.likeness.relation is Relation.CONFLICT or places[pair.gist.row.key] > places[pair.partner.row.key]
    ]


def _holds_drafts(rows: int, in_close_pairs: int) -> bool:
    """Loose pairs are mostly innocent, except in a document that plainly holds several drafts or authors' takes.

    A short document has few of them to read, so it needs less evidence.
    """
    return rows >= 40 and in_close_pairs >= max(6, rows * (0.06 if rows <= 300 else 0.1))


def _groups(document: DocumentInput) -> dict[tuple[str, tuple[str, ...]], list[Gist]]:
    """The rows by scope and gist. An item means something only after its lead-in, so that is its scope."""
    lead_ins = {row.lead_in for row in document.rows}
    said = {row.key: normal_phrase(row.text) for row in document.rows if row.key in lead_ins}
    groups: dict[tuple[str, tuple[str, ...]], list[Gist]] = defaultdict(list)
    for row in document.rows:
        tokens = row.result.facts.gist
        if tokens is None or (row.key in lead_ins and row.text.rstrip().endswith(":")):
            continue
        gist = Gist(row, tokens)
        scope = "" if gist.modal >= 0 or row.lead_in not in said else row.lead_in or ""
        if len(gist.kinds) >= _FEWEST_TOKENS and not SUBSTANCE.isdisjoint(gist.kinds):
            groups[scope, gist.tokens].append(gist)
    return groups


Compared = tuple[Gist, Gist, Likeness, float]


def _rewritten(groups: dict[tuple[str, tuple[str, ...]], list[Gist]]) -> Iterator[Compared]:
    """Rows with one gist. Word-for-word copies have a rule of their own."""
    for first, *others in groups.values():
        seen = {wording_of(first.row)} if others else set()
        for other in others:
            if wording_of(other.row) not in seen:
                seen.add(wording_of(other.row))
                yield first, other, Likeness(Relation.SAME, [], []), 1.0


class Wording(NamedTuple):
    """Equal for copies."""

    words: str  # in small letters
    # Where case makes a difference: "5 mHz" is not "5 MHz", and the command "a" is not "A".
    units: tuple[str, ...]
    labels: tuple[str, ...]


def wording_of(row: DocumentRow) -> Wording:
    text = row.text if row.text.isascii() else _POWER.sub(r"^\g<0>", clean_text(row.text).text)  # 10² is not 102
    spans = opaque_spans(text) + quoted_spans(text) if _QUOTE_MARK.search(text) else []
    return Wording(
        normal_phrase(text).rstrip(".;,: "),
        tuple(map(unit_key, _SYMBOL.findall(text))),
        tuple(" ".join(text[start + 1 : end - 1].split()) for start, end in spans),
    )


def _alike(gists: list[Gist], scopes: list[str], stems: Stems) -> Iterator[Compared]:
    topics = [
        tuple(token for token, kind in zip(gist.tokens, gist.kinds, strict=True) if kind in SUBSTANCE) for gist in gists
    ]
    uses = Counter(chain.from_iterable(topics))
    weight = {token: math.log((len(gists) + _PRIOR_ROWS) / count) for token, count in uses.items()}.__getitem__
    totals = [sum(map(weight, topic)) for topic in topics]
    # Opposites are left out of the index, so that rows which differ only in them always meet.
    indexed = [
        [scope + token for token in topic if token not in stems.opposites] or [scope]
        for scope, topic in zip(scopes, topics, strict=True)
    ]
    scored = []
    closest = [(0.0, 0.0)] * len(gists)  # each row's two highest similarities
    for a, b in likely_pairs(indexed):
        if scopes[a] == scopes[b]:
            shared = sum(map(weight, filter(gists[b].words.__contains__, topics[a])))
            similarity = shared / math.sqrt(totals[a] * totals[b])
            scored.append((a, b, similarity))
            for place in (a, b):
                first, second = closest[place]
                closest[place] = (similarity, first) if similarity > first else (first, max(second, similarity))
    for a, b, similarity in scored:
        if similarity < _LEAST_LOOSE:
            continue
        one, other = gists[a], gists[b]
        stands_out = max(closest[a][1], closest[b][1]) < _RIVAL * similarity and not scopes[a]
        if not stands_out and (similarity < _LEAST_CLOSE or is_about_another_thing(one, other)):
            continue
        like = likeness(one, other, stems)
        if like.relation is Relation.SIBLINGS:
            continue
        if _is_close(one, other, like, similarity, stands_out):
            yield one, other, like, similarity
        elif stands_out:
            yield one, other, Likeness(Relation.LOOSE, one.lacking_in(other), other.lacking_in(one)), similarity


def _is_close(one: Gist, other: Gist, like: Likeness, similarity: float, stands_out: bool) -> bool:
    if like.relation is Relation.NARROWER:
        return stands_out and similarity >= _LEAST_NARROWER and (one.modal < 0) == (other.modal < 0)
    if like.relation is Relation.CONFLICT and min(one.modal, other.modal) < 0 and one.row.lead_in:
        # The items of a list are often each other's opposites; two sizes for one item are still a conflict.
        return like.clash is Clash.AMOUNT and all(
            each.has_unit for each in one.source.amounts if each.place in like.here
        )
    if like.clash is Clash.VALUE:
        return stands_out
    is_one_word = len(one.words ^ other.words) <= 2  # which in a short row is much of it
    return like.relation is not Relation.LOOSE and (similarity >= _LEAST_CLOSE or is_one_word)
