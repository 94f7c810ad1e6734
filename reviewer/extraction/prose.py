"""Chooses the requirements among paragraphs that have no id to tell by."""

import re
from collections import Counter, defaultdict

from reviewer.extraction.fragment import Basis, Fragment, accept
from reviewer.extraction.zones import REASONS, Zone, Zones
from reviewer.formats.reading import wording
from reviewer.formats.reading.labels import LabelKind
from reviewer.model.specification import Role

_ASIDE = re.compile(r"\([^()]*\)\.?")


def choose_by_wording(prose: list[Fragment], zone: Zones) -> None:
    body = [entry for entry in prose if zone(entry) >= Zone.BODY]
    stated = [entry for entry in body if wording.is_statement(entry.text.value)]
    front = [e for e in prose if Zone.RETIRED < zone(e) < Zone.BODY and wording.obliges(e.text.value)]
    obliging = [entry for entry in stated if wording.obliges(entry.text.value)]
    wanted = set(stated)
    if sum(entry.kind is LabelKind.NUMBER for entry in obliging) >= 0.9 * len(obliging) > 5:
        wanted = {*obliging, *(entry for entry in stated if entry.kind is LabelKind.NUMBER)}
    else:
        # An introduction may already say what the product itself shall do.
        subjects = Counter(wording.subject_of(entry.text.value) for entry in obliging)
        usual = {subject for subject, count in subjects.items() if subject and count >= max(2, len(obliging) / 10)}
        wanted.update(e for e in front if len(front) > len(stated) or wording.subject_of(e.text.value) in usual)
    choose(prose, wanted | _without_shall(body, len(wanted), zone), zone)


def _without_shall(body: list[Fragment], stated: int, zone: Zones) -> set[Fragment]:
    """Some specifications say "will" or "can", or only list what they want."""
    called = [entry for entry in body if zone(entry) is Zone.REQUIREMENTS]
    scope = [entry for entry in called or body if wording.word_count(entry.text.value) > 3]
    others = [entry for entry in scope if not wording.is_statement(entry.text.value)]
    intents = {
        e for e in others if wording.intends(e.text.value) and (called or e.kind is LabelKind.NUMBER or not stated)
    }
    listed = {entry for entry in others if entry.kind and stated < 3 and (called or not stated)}
    if len(intents | listed) > stated:
        return intents | listed
    return set(scope) if not stated and not any(entry.heading for entry in body) else set()


def choose(prose: list[Fragment], wanted: set[Fragment], zone: Zones) -> None:
    """Takes the wanted entries, the lead-ins that give them a subject, their fellows in a list, and their items."""
    lists: dict[tuple[Fragment | None, Fragment | None, str], list[Fragment]] = defaultdict(list)
    accept(wanted)
    for entry in prose:
        if entry.kind is LabelKind.NUMBER:
            lists[entry.parent, entry.heading, entry.look].append(entry)
        parent = entry.parent
        if entry in wanted and parent and parent.basis is Basis.PROSE and wording.lacks_subject(entry.text.value):
            accept([parent])
    for members in lists.values():
        if sum(member.role is Role.REQUIREMENT for member in members) >= max(2, len(members) / 2):
            accept(m for m in members if wording.word_count(m.text.value) > 4 and not wording.is_title(m.text.value))
    for entry in prose:
        text = entry.text.value
        if entry.role is not Role.LEFT_OUT:
            continue
        if not (text and entry.parent and entry.parent.role is Role.REQUIREMENT):
            outside = REASONS.get(zone(entry), "it stands outside the identified requirements")
            entry.reason = outside if wording.is_statement(text) else "it states no obligation"
        elif _ASIDE.fullmatch(text):
            entry.leave_out("a note", Role.NOTE)
        else:
            accept([entry])
