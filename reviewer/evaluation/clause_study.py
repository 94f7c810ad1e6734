"""Scores the clause parser against gold dependency trees in CoNLL-U, word by word."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from reviewer.detectors.learning.metrics import Confusion
from reviewer.language.clauses import conditions, rationales
from reviewer.language.parser import Parser
from reviewer.model.checks import RowInput

# A tree does not say which adverbial clauses are conditions, so the study keeps to the markers that leave no doubt.
_KINDS = {
    "conditions": (conditions, re.compile(r"\b(?:if|when|whenever|unless|while|once)\b", re.I)),
    "rationales": (rationales, re.compile(r"\b(?:so that|in order (?:to|that|for)|so as to|because)\b", re.I)),
}
_TO_NEXT_COMMA = re.compile(r"[^,;]*")


@dataclass(frozen=True, slots=True)
class _GoldWord:
    number: int
    start: int
    head: int
    relation: str


@dataclass(frozen=True, slots=True)
class ClauseScores:
    parser: Confusion
    baseline: Confusion  # every marker opens a clause, which runs to the next comma


def study_clauses(path: Path, parser: Parser) -> dict[str, ClauseScores]:
    trees = list(_trees(path.read_text("utf-8")))
    statements = list(parser.parse([RowInput(text) for text, _ in trees]))
    scores = {}
    for kind, (find, marker) in _KINDS.items():
        ours: list[tuple[bool, bool]] = []
        plain: list[tuple[bool, bool]] = []
        for (text, words), statement in zip(trees, statements, strict=True):
            clauses = ([word for word in clause if word.own] for one in statement.sentences for clause in find(one))
            found = _places((own[0].start, own[-1].end) for own in clauses if own and marker.match(text, own[0].start))
            guessed = _places(_to_next_comma(text, opening.start()) for opening in marker.finditer(text))
            gold = _gold(text, words, marker)
            starts = [word.start for word in words if word.relation != "punct"]
            ours += [(start in gold, start in found) for start in starts]
            plain += [(start in gold, start in guessed) for start in starts]
        scores[kind] = ClauseScores(Confusion.of(ours), Confusion.of(plain))
    return scores


def _to_next_comma(text: str, start: int) -> tuple[int, int]:
    return next(_TO_NEXT_COMMA.finditer(text, start)).span()


def _places(spans: Iterable[tuple[int, int]]) -> set[int]:
    return {place for span in spans for place in range(*span)}


def _gold(text: str, words: list[_GoldWord], marker: re.Pattern[str]) -> set[int]:
    starts: set[int] = set()
    for word in words:
        if word.relation.startswith("advcl"):
            members = [word]
            for member in members:
                members += [other for other in words if other.head == member.number]
            clause = sorted(member.start for member in members if member.relation != "punct")
            if any(marker.match(text, start) for start in clause[:2]):  # "only if", "even when"
                starts.update(clause)
    return starts


def _trees(conllu: str) -> Iterator[tuple[str, list[_GoldWord]]]:
    for block in conllu.strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        words, place = [], 0
        for cells in (line.split("\t") for line in lines):
            if cells[0].isdecimal() and (start := text.find(cells[1], place)) >= 0:
                words.append(_GoldWord(int(cells[0]), start, int(cells[6]), cells[7]))
                place = start + len(cells[1])
        yield text, words
