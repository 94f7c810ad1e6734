"""Weighs the whole document to decide which candidates are its requirements.

A document that identifies its requirements means just those: a "shall" elsewhere is mostly an example or a quotation.
Without ids the wording decides.
"""

from collections import Counter, defaultdict

from reviewer.extraction import prose
from reviewer.extraction.fragment import Basis, Fragment, accept
from reviewer.extraction.zones import REASONS, Zone, Zones
from reviewer.formats.reading import labels, names, wording
from reviewer.formats.reading.blocks import Aside
from reviewer.formats.reading.labels import LabelKind
from reviewer.model.specification import Role


def select(entries: list[Fragment], styles: tuple[str, ...]) -> list[str]:
    """Gives every candidate its role, and returns the doubts."""
    zone = Zones(entries)
    by_basis: dict[Basis, list[Fragment]] = defaultdict(list)
    for entry in entries:
        if styles and entry.style.casefold() in styles and not entry.host and entry.reason != Aside.STRUCK.value:
            entry.basis = Basis.CHOSEN
        by_basis[entry.basis].append(entry)
    accept(by_basis[Basis.CHOSEN])
    if styles:
        for entry in [e for basis in (Basis.LIST, Basis.NAMED, Basis.PROSE) for e in by_basis[basis] if not e.table]:
            entry.leave_out("its style was not chosen")
        by_basis = defaultdict(
            list, {basis: [e for e in group if e.basis is basis] for basis, group in by_basis.items()}
        )
    running = by_basis[Basis.PROSE]
    loose = [entry for entry in running if zone(entry) >= Zone.BODY and wording.obliges(entry.text.value)]
    identified = _without_front_matter(by_basis[Basis.TABLE] + by_basis[Basis.NAMED], len(loose), zone)
    identified += _lists(by_basis[Basis.LIST], identified + by_basis[Basis.CHOSEN], len(loose), zone)
    accept(identified)
    _drop_repeats(identified)
    identified = [entry for entry in identified if entry.role is Role.REQUIREMENT] + by_basis[Basis.CHOSEN]
    if identified and len(identified) >= len(loose):
        return _beside_identified(running, identified, loose, zone)
    prose.choose_by_wording(running, zone)
    if not any(entry.role is Role.REQUIREMENT and wording.is_statement(entry.text.value) for entry in entries):
        return ['Nothing in the document says "shall", so the choice of requirements is a guess.']
    return []


def _without_front_matter(candidates: list[Fragment], loose: int, zone: Zones) -> list[Fragment]:
    """Introductions quote contracts and show examples, under ids that the body does not use."""
    body = [entry for entry in candidates if zone(entry) >= Zone.BODY]
    if len(body) == len(candidates):
        return candidates
    misled = len(body) + loose < sum(Zone.RETIRED < zone(entry) < Zone.BODY for entry in candidates)
    families = {labels.family(entry.id) for entry in body if entry.id}
    kept = []
    for entry in candidates:
        own = zone(entry)
        if own >= Zone.BODY or (own > Zone.RETIRED and (misled or (entry.id and labels.family(entry.id) in families))):
            kept.append(entry)
        else:
            entry.leave_out(REASONS[own])
    return kept


def _table_look(entry: Fragment) -> str:
    return entry.look.rpartition(":")[0]


def _lists(candidates: list[Fragment], identified: list[Fragment], loose: int, zone: Zones) -> list[Fragment]:
    """Ids with descriptions count where they look like the requirements, are called so, or are all there is."""
    if not candidates:
        return []
    looks = {_table_look(entry) for entry in identified if entry.table}
    alone = not identified and loose * 2 < len(candidates)
    called = {e for e in candidates if zone(e) is Zone.REQUIREMENTS or names.mentions_requirements(e.table)}
    with_ids = any(entry.id for entry in candidates)
    largest = Counter(map(_table_look, candidates)).most_common(1)[0][0]

    def counts(entry: Fragment) -> bool:
        if alone:
            return entry in called if called else bool(entry.id) if with_ids else _table_look(entry) == largest
        if entry.table:
            return _table_look(entry) in looks or bool(entry.id and names.mentions_requirements(entry.table))
        titled = entry.heading is not None and names.mentions_requirements(entry.heading.text.value)
        return titled and wording.word_count(entry.text.value) > 5

    kept = []
    for entry in candidates:
        if zone(entry) >= Zone.BODY and (counts(entry) or (not identified and wording.obliges(entry.text.value))):
            kept.append(entry)
        else:
            entry.leave_out("its table does not list requirements" if entry.table else "its id is not a requirement's")
    return kept


def _drop_repeats(identified: list[Fragment]) -> None:
    """Summaries and traceability tables mention requirements again. Within one table every row stays."""
    if len({entry.table for entry in identified}) == 1 and identified[0].table:
        return
    by_id: dict[str, list[Fragment]] = defaultdict(list)
    for entry in identified:
        if entry.id:
            by_id[entry.id].append(entry)
    repeated = [same for same in by_id.values() if len(same) > 1]
    # Some templates count from REQ-1 again in each section.
    restarts = (
        sum(len({entry.text.value for entry in same if _is_stated(entry)}) > 1 for same in repeated) > len(repeated) / 2
    )
    for same in repeated:
        first = next(filter(_is_stated, same), same[0])
        words = first.text.value.casefold().split()
        for entry in same:
            if entry is first or (entry.table and entry.table == first.table):
                continue
            mention = not restarts and entry.kind is LabelKind.NAME and _is_stated(first) and not _is_stated(entry)
            if mention or (entry.table != first.table and words and entry.text.value.casefold().split() == words):
                entry.leave_out("it repeats a requirement")


def _is_stated(entry: Fragment) -> bool:
    """An entry has no text of its own where the paragraphs under its title are its text."""
    return not entry.text.value or not wording.is_title(entry.text.value)


def _beside_identified(
    running: list[Fragment], identified: list[Fragment], loose: list[Fragment], zone: Zones
) -> list[str]:
    """Numbered paragraphs are identified too, where they are a habit of the document; the other prose is context."""
    wanted = [entry for entry in loose if entry.kind is LabelKind.NUMBER and "." in entry.id]
    if len(wanted) < 3:
        wanted = []
    if loose:
        unlabelled = sum(not entry.id and not entry.style for entry in identified) > len(identified) / 2
        no_obligations = not any(wording.obliges(entry.text.value) for entry in identified)
        if (unlabelled and len(identified) < 10) or (no_obligations and len(loose) >= max(3, len(identified) / 2)):
            wanted = loose
    prose.choose(running, set(wanted), zone)
    left = sum(entry.role is not Role.REQUIREMENT for entry in loose)
    if left * 5 <= len(identified):
        return []
    return [f'Passages that say "shall" or "must" but have no id: {left:,}. Include those that are requirements.']
