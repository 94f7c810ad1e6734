"""Says which requirement of a new revision is which of the old one. docs/revisions.md gives the method."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from reviewer.model.progress import Progress, silent
from reviewer.model.specification import Requirement
from reviewer.review.revisions.alignment import Alignment, Feature, Identifiers, Pair, Places, Side
from reviewer.review.revisions.regrouping import regrouped_pairs
from reviewer.review.revisions.similarity import IdfWeights, Topic, candidate_pairs, plain

# A pair's score is the similarity of its texts, from 0 to 1, plus or minus these.
_TRUSTED_NAME = 0.5
_NEIGHBOUR = 0.1  # for each side on which the same paired row stands
_ELSEWHERE = 0.18  # a row that was both moved and reworded is rarer than a new one that resembles it
_SAME_ITEMS = 0.2  # for lead-ins, times the share of their items that are equal
_OTHER_LEAD_IN = 0.35
_OTHER_SECTION = 0.05
_SURE, _DOUBTFUL = 0.72, 0.42
_MARGIN = 0.08  # by which a sure pair beats every rival
_ROUNDS = 3  # each round's pairs are the next one's neighbours and lead-ins
_STEPS = 4 + _ROUNDS


@dataclass(frozen=True, slots=True)
class DoubtfulPair:
    old: str  # keys
    new: str
    presumed_same: bool  # what holds unless the analyst says otherwise
    reason: str
    follows_lead_in: bool = False  # it is a pair just when the two lead-ins, which are in doubt, are one


@dataclass(frozen=True, slots=True)
class Pairing:
    sure: Mapping[str, str]  # the old key, by the new one
    doubts: tuple[DoubtfulPair, ...]  # no row is in two of them
    renumbered: bool


def pair_up(
    old: Sequence[Requirement],
    new: Sequence[Requirement],
    rewrites: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> Pairing:
    """`rewrites` are the analyst's wordings by old key, which the author may have taken over."""
    return _Matcher(old, new, rewrites or {}).run(progress)


class _Matcher:
    def __init__(self, old: Sequence[Requirement], new: Sequence[Requirement], rewrites: Mapping[str, str]) -> None:
        self._pairs = Alignment(old, new)
        self._old, self._new = self._pairs.old, self._pairs.new
        self._rewrites = {n: plain(rewrites[found.key]) for n, found in enumerate(old) if found.key in rewrites}
        self._weights = IdfWeights([*self._old.texts, *self._new.texts, *self._rewrites.values()])
        self._similarities: dict[Pair, float] = {}
        self._off_topic: set[Pair] = set()

    def run(self, progress: Progress) -> Pairing:
        pairs, old, new = self._pairs, self._old, self._new
        progress(1, _STEPS)
        pairs.join_unique(Side.lead_in_chain)
        progress(2, _STEPS)
        wordings = {number: self._wordings(number) for number in old.unpaired()}
        found = candidate_pairs(wordings, {number: new.texts[number] for number in new.unpaired()})
        # A pair below this could not even be doubtful, unless its place, name or items bring it in.
        close = [pair for pair in sorted(found) if self._similarity(pair) >= _DOUBTFUL or pair[0] in old.items]
        alike = {pair: self._similarity(pair) + self._context(pair) for pair in close}
        progress(3, _STEPS)
        names = Identifiers(pairs, [*old.partners.items(), *_winners(alike)])
        pairs.join(sorted(pair for pair in names.trusted if self._is_unchanged(pair) and self._shares_lead_in(pair)))
        self._join_repeats(names)
        # The second half of the analyst's split ends as the whole row did, so the analyst's wordings go first.
        self._join_rewrites()
        pairs.join(list(regrouped_pairs(*({n: side.rows[n] for n in side.unpaired()} for side in (old, new)))))
        for done in range(_ROUNDS):
            progress(4 + done, _STEPS)
            self._join_repeats(names)
            if not done:
                self._join_rewrites()
            winners = _winners(self._scores(close, names))
            winners = [pair for pair in winners if self._is_unchanged(pair) or not names.differ(*pair)]
            self._off_topic |= self._about_something_else(winners)
            winners = [pair for pair in winners if pair not in self._off_topic]
            pairs.join([pair for pair in winners if done == _ROUNDS - 1 or not self._is_early(pair)])
        self._join_repeats(names)
        for olds, news in pairs.groups(pairs.lead_in):
            if len(olds) == len(news):  # nothing tells these apart but their order
                pairs.join(zip(olds, news, strict=True))
        sure = {new.rows[other].key: old.rows[one].key for one, other in old.partners.items()}
        return Pairing(sure, tuple(self._doubts(close, names)), names.renumbered)

    def _join_repeats(self, names: Identifiers) -> None:
        """Rows with the same words are told apart by where they stand and by what else they hold."""
        pairs = self._pairs
        features: list[Feature] = [
            lambda side, n: (pairs.lead_in(side, n), side.headings[n], side.rows[n].rationale, side.rows[n].columns),
            lambda side, n: (pairs.lead_in(side, n), side.headings[n]),
            lambda side, n: (pairs.lead_in(side, n), n and side.texts[n - 1]),
            lambda side, n: (pairs.lead_in(side, n), "".join(side.texts[n + 1 : n + 2])),
        ]
        if not names.renumbered:
            features.insert(0, lambda side, n: (side.stable_ids[n], pairs.lead_in(side, n)))
        for feature in features:
            pairs.join_unique(feature)

    def _join_rewrites(self) -> None:
        writers = defaultdict(list)
        for number, text in self._rewrites.items():
            if number not in self._old.partners:
                writers[text].append(number)
        for new in self._new.unpaired():
            if len(olds := writers.get(self._new.texts[new], [])) == 1 and self._shares_lead_in((olds[0], new)):
                self._pairs.join([(olds[0], new)])

    def _about_something_else(self, pairs: Sequence[Pair]) -> set[Pair]:
        """An id, a place and a sentence pattern can all be reused, so the words must agree on the topic too."""
        found, renamed = set(), {}
        for pair in (pair for pair in pairs if not self._is_unchanged(pair)):
            text = self._new.texts[pair[1]]
            wording = max(self._wordings(pair[0]), key=lambda one: self._weights.similarity(one, text), default="")
            was, now = Topic.of(wording), Topic.of(text)
            is_other_verb = was.differs_in("verb", now)
            is_other_action = is_other_verb and (
                was.differs_in("object", now) or not (was.subject | was.object) & now.words
            )
            if is_other_action or self._similarity(pair) < _DOUBTFUL:
                found.add(pair)
            elif was.differs_in("subject", now):
                found.add(pair)
                if not is_other_verb:
                    renamed[pair] = was.subject, now.subject
        # The same change of subject in several rows is a new name for one thing.
        counts = Counter(renamed.values())
        return found - {pair for pair, names in renamed.items() if counts[names] > 1}

    def _doubts(self, close: Collection[Pair], names: Identifiers) -> Iterator[DoubtfulPair]:
        scores = self._scores(close, names)
        for olds, news in self._pairs.groups(self._pairs.lead_in):
            for repeat in zip(olds, news, strict=False):
                scores.setdefault(repeat, 1.0)
        doubtful: dict[Pair, bool] = {}
        # Lead-ins first, so that their items can follow them.
        for pair in sorted(scores, key=lambda pair: (pair[1] not in self._new.items, -scores[pair], pair)):
            if scores[pair] >= _DOUBTFUL and self._pairs.is_free(*pair):
                self._pairs.join([pair])
                doubtful[pair] = False
                doubtful |= dict.fromkeys(self._join_items(pair), True)
        for pair in sorted(doubtful, key=lambda pair: pair[1]):
            keys = self._old.rows[pair[0]].key, self._new.rows[pair[1]].key
            yield DoubtfulPair(*keys, *self._verdict(pair, names), follows_lead_in=doubtful[pair])

    def _join_items(self, lead_ins: Pair) -> list[Pair]:
        olds, news = self._old.items.get(lead_ins[0], {}), self._new.items.get(lead_ins[1], {})
        equal = [(olds[text], new) for text, new in news.items() if text in olds]
        self._pairs.join(free := [pair for pair in equal if self._pairs.is_free(*pair)])
        return free

    def _verdict(self, pair: Pair, names: Identifiers) -> tuple[bool, str]:
        if pair in names.trusted and (pair in self._off_topic or self._about_something_else([pair])):
            return False, "The id is the same, but it seems to be about something else."
        if pair in names.trusted:
            return True, "The id is the same, but the wording fits another row too."
        if not self._shares_lead_in(pair):
            return False, "The wording is alike, but it stands under another lead-in."
        if self._is_unchanged(pair):
            return True, "The wording is the same, but it stands more than once."
        if names.differ(*pair):
            return False, "The wording is alike, but the id is a new one."
        return False, "The wording is partly alike."

    def _scores(self, close: Collection[Pair], names: Identifiers) -> dict[Pair, float]:
        places = Places(self._old, self._new)
        return {
            pair: self._similarity(pair)
            + self._context(pair)
            + (_TRUSTED_NAME if pair in names.trusted else -_ELSEWHERE * places.are_apart(*pair))
            # Even after a renumbering, an id that still stands in the same place is a little evidence.
            + _NEIGHBOUR * places.neighbours[pair] * (1.5 if pair in names.distrusted else 1)
            for pair in {*close, *places.neighbours, *names.trusted}
            if self._pairs.is_free(*pair)
        }

    def _is_early(self, pair: Pair) -> bool:
        """Items wait for their lead-ins, since the same words often stand under several."""
        if self._shares_lead_in(pair):
            return False
        return self._old.waits_for_lead_in(pair[0]) or self._new.waits_for_lead_in(pair[1])

    def _wordings(self, old: int) -> list[str]:
        return [text for text in (self._old.texts[old], self._rewrites.get(old)) if text]

    def _is_unchanged(self, pair: Pair) -> bool:
        return self._new.texts[pair[1]] in self._wordings(pair[0])

    def _similarity(self, pair: Pair) -> float:
        if pair not in self._similarities:
            text = self._new.texts[pair[1]]
            alike = (self._weights.similarity(wording, text) for wording in self._wordings(pair[0]))
            self._similarities[pair] = max(alike, default=0)
        return self._similarities[pair]

    def _shares_lead_in(self, pair: Pair) -> bool:
        return self._pairs.lead_in(self._old, pair[0]) == self._pairs.lead_in(self._new, pair[1])

    def _context(self, pair: Pair) -> float:
        old, new = pair
        score = -_OTHER_SECTION * (self._old.headings[old] != self._new.headings[new])
        if old in self._old.items and new in self._new.items:
            one, other = self._old.items[old], self._new.items[new]
            score += _SAME_ITEMS * len(one.keys() & other.keys()) / max(len(one), len(other))
        if self._shares_lead_in(pair):
            return score
        # An item means little without its lead-in. A row that gained or lost one is often only read differently.
        are_items = self._old.lead_ins[old] is not None and self._new.lead_ins[new] is not None
        return score - (_OTHER_LEAD_IN if are_items else _OTHER_LEAD_IN / 2)


def _winners(scores: Mapping[Pair, float]) -> list[Pair]:
    """The pairs that score high enough, and clearly higher than any other pair with either of their rows."""
    of_old, of_new = defaultdict(list), defaultdict(list)
    for (old, new), score in scores.items():
        if score >= _SURE - _MARGIN:
            of_old[old].append(score)
            of_new[new].append(score)
    seconds = [{row: sorted([0, *found])[-2] for row, found in side.items()} for side in (of_old, of_new)]
    return sorted(
        pair
        for pair, score in scores.items()
        if score >= _SURE and all(score - of[row] >= _MARGIN for of, row in zip(seconds, pair, strict=True))
    )
