"""Weighs the whole document to decide which candidates are its requirements.

Where a document identifies its requirements, those are the sure ones; without ids the wording decides. The
obligations that remain are then weighed one by one.
"""

from collections import Counter, defaultdict

from reviewer.extraction.fragment import Basis, Fragment, Guess, accept
from reviewer.extraction.obligations import keep_obligations
from reviewer.extraction.prose import choose, choose_by_wording
from reviewer.extraction.zones import REASONS, Zone, Zones
from reviewer.formats.reading import labels, names, wording
from reviewer.formats.reading.blocks import Aside
from reviewer.formats.reading.labels import LabelKind
from reviewer.model.specification import Role


def select(fragments: list[Fragment], styles: tuple[str, ...]) -> list[str]:
    """Gives every candidate its role, and returns the doubts."""
    zone = Zones(fragments)
    by_basis: dict[Basis, list[Fragment]] = defaultdict(list)
    for fragment in fragments:
        if (
            styles
            and fragment.style.casefold() in styles
            and not fragment.host
            and fragment.reason != Aside.STRUCK.value
        ):
            fragment.basis = Basis.CHOSEN
        if styles and not fragment.table:
            fragment.guess = None  # the analyst has said which paragraphs count
        fragment.is_named = fragment.basis in (Basis.TABLE, Basis.NAMED)
        by_basis[fragment.basis].append(fragment)
    accept(by_basis[Basis.CHOSEN])
    if styles:
        for fragment in [e for basis in (Basis.LIST, Basis.NAMED, Basis.PROSE) for e in by_basis[basis] if not e.table]:
            fragment.leave_out("its style was not chosen")
        by_basis = defaultdict(
            list, {basis: [e for e in group if e.basis is basis] for basis, group in by_basis.items()}
        )
    running = by_basis[Basis.PROSE]
    loose = [fragment for fragment in running if zone(fragment) >= Zone.BODY and wording.obliges(fragment.text.value)]
    identified = _without_front_matter(by_basis[Basis.TABLE] + by_basis[Basis.NAMED], len(loose), zone)
    identified += _lists(by_basis[Basis.LIST], identified + by_basis[Basis.CHOSEN], len(loose), zone)
    accept(identified)
    _drop_repeats(identified)
    identified = [fragment for fragment in identified if fragment.role is Role.REQUIREMENT] + by_basis[Basis.CHOSEN]
    has_ids = bool(identified) and len(identified) >= len(loose)
    if has_ids:
        _beside_identified(running, identified, loose, zone)
    else:
        choose_by_wording(running, zone)
    keep_obligations(fragments, zone)
    if has_ids:
        left = sum(fragment.role is not Role.REQUIREMENT for fragment in loose)
        doubt = f'Passages that say "shall" or "must" but have no id: {left:,}. Include those that are requirements.'
        return [doubt] if left * 5 > len(identified) else []
    if not any(f.role is Role.REQUIREMENT and wording.is_statement(f.text.value) for f in fragments):
        return ['Nothing in the document says "shall", so the choice of requirements is a guess.']
    return []


def _without_front_matter(candidates: list[Fragment], loose: int, zone: Zones) -> list[Fragment]:
    """Introductions quote contracts and show examples, under ids that the body does not use."""
    body = [fragment for fragment in candidates if zone(fragment) >= Zone.BODY]
    if len(body) == len(candidates):
        return candidates
    misled = len(body) + loose < sum(Zone.RETIRED < zone(fragment) < Zone.BODY for fragment in candidates)
    families = {labels.family(fragment.id) for fragment in body if fragment.id}
    kept = []
    for fragment in candidates:
        own = zone(fragment)
        if own >= Zone.BODY or (
            own > Zone.RETIRED and (misled or (fragment.id and labels.family(fragment.id) in families))
        ):
            kept.append(fragment)
        else:
            fragment.leave_out(REASONS[own], guess=Guess.CONTEXT)
    return kept


def _table_look(fragment: Fragment) -> str:
    return fragment.look.rpartition(":")[0]


def _lists(candidates: list[Fragment], identified: list[Fragment], loose: int, zone: Zones) -> list[Fragment]:
    """Ids with descriptions count where they look like the requirements, are called so, or are all there is."""
    if not candidates:
        return []
    looks = {_table_look(fragment) for fragment in identified if fragment.table}
    alone = not identified and loose * 2 < len(candidates)
    called = {e for e in candidates if zone(e) is Zone.REQUIREMENTS or names.mentions_requirements(e.table)}
    with_ids = any(fragment.id for fragment in candidates)
    largest = Counter(map(_table_look, candidates)).most_common(1)[0][0]

    def counts(fragment: Fragment) -> bool:
        if alone:
            return fragment in called if called else bool(fragment.id) if with_ids else _table_look(fragment) == largest
        if fragment.table:
            return _table_look(fragment) in looks or bool(fragment.id and names.mentions_requirements(fragment.table))
        titled = fragment.heading is not None and names.mentions_requirements(fragment.heading.text.value)
        return titled and wording.word_count(fragment.text.value) > 5

    kept = []
    for fragment in candidates:
        if zone(fragment) >= Zone.BODY and (
            counts(fragment) or (not identified and wording.obliges(fragment.text.value))
        ):
            kept.append(fragment)
        elif fragment.table:
            lacks_id = not fragment.id or fragment.id.isdecimal()
            fragment.leave_out("its table does not list requirements", guess=Guess.LABEL if lacks_id else Guess.CONTEXT)
        else:
            fragment.leave_out("its id is not a requirement's", guess=Guess.CONTEXT)
    return kept


def _drop_repeats(identified: list[Fragment]) -> None:
    """Summaries and traceability tables mention requirements again. Within one table every row stays."""
    if len({fragment.table for fragment in identified}) == 1 and identified[0].table:
        return
    by_id: dict[str, list[Fragment]] = defaultdict(list)
    for fragment in identified:
        if fragment.id:
            by_id[fragment.id].append(fragment)
    repeated = [same for same in by_id.values() if len(same) > 1]
    # Some templates count from REQ-1 again in each section.
    restarts = (
        sum(len({fragment.text.value for fragment in same if _is_stated(fragment)}) > 1 for same in repeated)
        > len(repeated) / 2
    )
    for same in repeated:
        first = next(filter(_is_stated, same), same[0])
        words = first.text.value.casefold().split()
        for fragment in same:
            if fragment is first or (fragment.table and fragment.table == first.table):
                continue
            mention = (
                not restarts and fragment.kind is LabelKind.NAME and _is_stated(first) and not _is_stated(fragment)
            )
            if mention or (fragment.table != first.table and words and fragment.text.value.casefold().split() == words):
                fragment.leave_out("it repeats a requirement")


def _is_stated(fragment: Fragment) -> bool:
    """A fragment has no text of its own where the paragraphs under its title are its text."""
    return not fragment.text.value or not wording.is_title(fragment.text.value)


def _beside_identified(running: list[Fragment], identified: list[Fragment], loose: list[Fragment], zone: Zones) -> None:
    """Numbered paragraphs are identified too, where they are a habit of the document; the other prose is context."""
    wanted = [fragment for fragment in loose if fragment.kind is LabelKind.NUMBER and "." in fragment.id]
    if len(wanted) < 3:
        wanted = []
    if loose:
        unlabelled = sum(not fragment.id and not fragment.style for fragment in identified) > len(identified) / 2
        no_obligations = not any(wording.obliges(fragment.text.value) for fragment in identified)
        if (unlabelled and len(identified) < 10) or (no_obligations and len(loose) >= max(3, len(identified) / 2)):
            wanted = loose
    choose(running, set(wanted), zone)
