"""Weighs the whole document to decide which candidates are its requirements.

A document that identifies its requirements means just those: a "shall" elsewhere is mostly an example or a quotation.
Without ids the wording decides.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from enum import IntEnum

from reviewer.model.specification import Role
from reviewer.readers.layout import labels, names, wording
from reviewer.readers.layout.entry import Basis, Entry
from reviewer.readers.layout.labels import Kind

OUTSIDE = "it stands outside the identified requirements"
_NO_OBLIGATION = "it states no obligation"


class _Zone(IntEnum):
    APPARATUS = 0
    INTRODUCTION = 1
    BODY = 2
    REQUIREMENTS = 3


class _Zones:
    """What the headings above an entry say about it."""

    def __init__(self, entries: list[Entry]) -> None:
        self._zones: dict[Entry | None, _Zone] = {None: _Zone.BODY}
        headings = [entry for entry in entries if entry.role is Role.HEADING]
        for heading in headings:
            above, title = self._zones.get(heading.heading, _Zone.BODY), heading.text.value
            if names.is_apparatus(title) and not (heading.table and heading.id):
                zone = _Zone.APPARATUS
            elif names.is_introduction(title) and above is not _Zone.REQUIREMENTS and not heading.table:
                zone = _Zone.INTRODUCTION
            elif names.mentions_requirements(title) and "specification" not in title.lower():
                zone = _Zone.REQUIREMENTS
            else:
                # An unnumbered title such as "Contents" says nothing about the headings that follow it.
                zone = _Zone.BODY if above is _Zone.APPARATUS and heading.id else above
            self._zones[heading] = zone

    def __call__(self, entry: Entry) -> _Zone:
        return self._zones.get(entry.heading, _Zone.BODY)


def select(entries: list[Entry], styles: tuple[str, ...], only_chosen: bool) -> list[str]:
    """Gives every candidate its role, and returns the doubts."""
    zone = _Zones(entries)
    by_basis: dict[Basis, list[Entry]] = defaultdict(list)
    for entry in entries:
        if styles and not entry.table and entry.text.value and entry.style.casefold() in styles and not entry.host:
            entry.basis, entry.reason = (
                (Basis.NONE, entry.reason) if entry.reason == "struck through" else (Basis.CHOSEN, "")
            )
        by_basis[entry.basis].append(entry)
    _accept(by_basis[Basis.CHOSEN])
    if only_chosen:
        for basis in (Basis.TABLE, Basis.LIST, Basis.NAMED, Basis.PROSE):
            _reject(by_basis[basis], "it is not in a chosen table, column or style")
        return []
    prose = by_basis[Basis.PROSE]
    loose = [entry for entry in prose if zone(entry) >= _Zone.BODY and wording.obliges(entry.text.value)]
    identified = _without_front_matter(by_basis[Basis.TABLE] + by_basis[Basis.NAMED], len(loose), zone)
    identified += _lists(by_basis[Basis.LIST], identified, len(loose), zone)
    _accept(identified)
    _drop_repeats(identified)
    count = sum(entry.role is Role.REQUIREMENT for entry in identified) + len(by_basis[Basis.CHOSEN])
    if count and count >= len(loose):
        return _beside_identified(prose, identified, loose, count, zone)
    _choose_by_wording(prose, zone)
    if not any(entry.role is Role.REQUIREMENT and wording.is_statement(entry.text.value) for entry in entries):
        return ['Nothing in the document says "shall", so the choice of requirements is a guess.']
    return []


def _accept(entries: list[Entry]) -> None:
    for entry in entries:
        entry.role, entry.reason = Role.REQUIREMENT, ""


def _reject(entries: list[Entry], reason: str) -> None:
    for entry in entries:
        entry.leave_out(reason)


def _without_front_matter(candidates: list[Entry], loose: int, zone: _Zones) -> list[Entry]:
    """Introductions quote contracts and show examples, under ids that the body does not use."""
    body = [entry for entry in candidates if zone(entry) >= _Zone.BODY]
    if len(body) == len(candidates) or len(body) + loose < len(candidates) - len(body):
        return candidates
    families = {labels.family(entry.id) for entry in body if entry.id}
    kept = []
    for entry in candidates:
        retired = entry.heading is not None and names.is_retired_title(entry.heading.text.value)
        if zone(entry) >= _Zone.BODY or (entry.id and labels.family(entry.id) in families and not retired):
            kept.append(entry)
        else:
            entry.leave_out(_front_reason(zone(entry)))
    return kept


def _front_reason(zone: _Zone) -> str:
    return "it stands in the introduction" if zone is _Zone.INTRODUCTION else "its section is about the document"


def _lists(candidates: list[Entry], identified: list[Entry], loose: int, zone: _Zones) -> list[Entry]:
    """Ids with descriptions count where they look like the requirements, are called so, or are all there is."""
    looks = {entry.look.rpartition(":")[0] for entry in identified if entry.table}
    alone = not identified and loose * 2 < len(candidates)
    called = any(zone(entry) is _Zone.REQUIREMENTS or names.mentions_requirements(entry.table) for entry in candidates)
    sizes = Counter(entry.look.rpartition(":")[0] for entry in candidates)
    with_ids = any(entry.id for entry in candidates)
    largest = sizes.most_common(1)[0][0] if sizes else ""
    kept = []
    for entry in candidates:
        look = entry.look.rpartition(":")[0]
        titled = entry.heading is not None and names.mentions_requirements(entry.heading.text.value)
        if (
            zone(entry) >= _Zone.BODY
            and (
                (entry.table and look in looks)
                or (entry.id and names.mentions_requirements(entry.table))
                or (entry.kind is Kind.NAME and titled and wording.word_count(entry.text.value) > 5 and not entry.table)
                or (
                    alone and called and (zone(entry) is _Zone.REQUIREMENTS or names.mentions_requirements(entry.table))
                )
                or (alone and not called and (bool(entry.id) if with_ids else look == largest))
            )
        ) or (wording.obliges(entry.text.value) and not identified):
            kept.append(entry)
        else:
            entry.leave_out("its table does not list requirements" if entry.table else "its id is not a requirement's")
    return kept


def _drop_repeats(identified: list[Entry]) -> None:
    """Summaries and traceability tables mention requirements again. Within one table every row stays."""
    if len({entry.table for entry in identified}) == 1 and identified[0].table:
        return
    by_id: dict[str, list[Entry]] = defaultdict(list)
    for entry in identified:
        if entry.id:
            by_id[entry.id].append(entry)
    for same in by_id.values():
        if len(same) > 1:
            first = next((e for e in same if not e.text.value or wording.is_statement(e.text.value)), same[0])
            words = first.text.value.casefold().split()
            stated = not words or wording.is_statement(first.text.value)
            for entry in same:
                mention = stated and entry.kind is Kind.NAME and entry.text.value and wording.is_title(entry.text.value)
                copy = entry.table != first.table and entry.text.value.casefold().split() == words
                if entry is not first and (entry.table != first.table or not entry.table) and (mention or copy):
                    entry.leave_out("it repeats a requirement")


def _beside_identified(
    prose: list[Entry], identified: list[Entry], loose: list[Entry], count: int, zone: _Zones
) -> list[str]:
    """Numbered paragraphs are identified too, where they are a habit of the document; the other prose is context."""
    numbered = [entry for entry in loose if entry.kind is Kind.NUMBER and "." in entry.id]
    unlabelled = sum(not entry.id for entry in identified) > count / 2
    only_stories = (
        not any(wording.obliges(entry.text.value) for entry in identified if entry.text.value) and len(loose) >= 3
    )
    if unlabelled or (only_stories and len(loose) * 4 >= count):
        _choose(prose, lambda entry: zone(entry) >= _Zone.BODY and wording.obliges(entry.text.value))
    else:
        wanted = set(numbered) if len(numbered) >= 3 else set()
        _choose(prose, lambda entry: entry in wanted)
    _explain(prose, zone)
    left = sum(entry.role is not Role.REQUIREMENT for entry in loose)
    return [f'{left:,} passages say "shall" or "must" but have no id. Include those that are requirements.'] * (
        left * 5 > count
    )


def _choose_by_wording(prose: list[Entry], zone: _Zones) -> None:
    body = [entry for entry in prose if zone(entry) >= _Zone.BODY]
    stated = [entry for entry in body if wording.is_statement(entry.text.value)]
    elsewhere = sum(wording.obliges(entry.text.value) for entry in prose if zone(entry) < _Zone.BODY)
    if elsewhere > len(stated):  # the headings misled us
        body = prose
        stated = [entry for entry in body if wording.is_statement(entry.text.value)]
    obliging = [entry for entry in stated if wording.obliges(entry.text.value)]
    wanted = set(stated)
    if sum(entry.kind is Kind.NUMBER for entry in obliging) >= 0.9 * len(obliging) > 5:
        wanted = set(obliging) | {entry for entry in stated if entry.kind is Kind.NUMBER}
    called = [entry for entry in body if zone(entry) is _Zone.REQUIREMENTS]
    intents = [e for e in called or (() if stated else body) if e not in wanted and wording.intends(e.text.value)]
    if len(intents) > len(stated):
        wanted.update(intents)
    if len(stated) < 3:
        listed = [
            entry
            for entry in called or (() if wanted else body)
            if entry.kind and wording.word_count(entry.text.value) > 3
        ]
        wanted.update(listed if len(listed) > len(stated) else ())
    if not wanted and len(body) == len(prose) and not any(entry.heading for entry in body):
        wanted = {entry for entry in body if wording.word_count(entry.text.value) > 3}
    _choose(prose, wanted.__contains__)
    _explain(prose, zone)


def _choose(prose: list[Entry], wanted: Callable[[Entry], bool]) -> None:
    """Takes the wanted entries, the lead-ins that give them a subject, their items, and their fellows in a list."""
    lists: dict[tuple[Entry | None, Entry | None, str], list[Entry]] = defaultdict(list)
    for entry in prose:
        if entry.kind:
            lists[entry.parent, entry.heading, entry.look].append(entry)
        if wanted(entry):
            _accept([entry])
            parent = entry.parent
            if parent and parent.basis is Basis.PROSE and wording.lacks_subject(entry.text.value):
                _accept([parent])
    for members in lists.values():
        if members[0].kind is Kind.NUMBER and sum(m.role is Role.REQUIREMENT for m in members) >= max(
            2, len(members) / 2
        ):
            _accept([m for m in members if wording.word_count(m.text.value) > 4 and not wording.is_title(m.text.value)])
    for entry in prose:
        if entry.parent and entry.parent.role is Role.REQUIREMENT and entry.text.value:
            if re.fullmatch(r"\([^()]*\)\.?", entry.text.value) and not wording.obliges(entry.text.value):
                entry.leave_out("a note", Role.NOTE)
            else:
                _accept([entry])


def _explain(prose: list[Entry], zone: _Zones) -> None:
    for entry in prose:
        if entry.role is Role.LEFT_OUT:
            stated = wording.is_statement(entry.text.value)
            entry.reason = (
                _NO_OBLIGATION if not stated else OUTSIDE if zone(entry) >= _Zone.BODY else _front_reason(zone(entry))
            )
