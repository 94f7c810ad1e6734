"""Chooses the requirements among paragraphs that have no id to tell by."""

import re
from collections import Counter, defaultdict

from reviewer.extraction.fragment import Basis, Fragment, Guess, accept
from reviewer.extraction.zones import REASONS, Zone, Zones
from reviewer.formats.reading import wording
from reviewer.formats.reading.labels import LabelKind
from reviewer.model.specification import Role

_ASIDE = re.compile(r"\([^()]*\)\.?")


def choose_by_wording(prose: list[Fragment], zone: Zones) -> None:
    body = [fragment for fragment in prose if zone(fragment) >= Zone.BODY]
    stated = [fragment for fragment in body if wording.is_statement(fragment.text.value)]
    front = [e for e in prose if Zone.RETIRED < zone(e) < Zone.BODY and wording.obliges(e.text.value)]
    obliging = [fragment for fragment in stated if wording.obliges(fragment.text.value)]
    wanted = set(stated)
    if sum(fragment.kind is LabelKind.NUMBER for fragment in obliging) >= 0.9 * len(obliging) > 5:
        wanted = {*obliging, *(fragment for fragment in stated if fragment.kind is LabelKind.NUMBER)}
    else:
        # An introduction may already say what the product itself shall do.
        subjects = Counter(wording.subject_of(fragment.text.value) for fragment in obliging)
        usual = {subject for subject, count in subjects.items() if subject and count >= max(2, len(obliging) / 10)}
        wanted.update(e for e in front if len(front) > len(stated) or wording.subject_of(e.text.value) in usual)
    choose(prose, wanted | _without_shall(body, len(wanted), zone), zone)


def _without_shall(body: list[Fragment], stated: int, zone: Zones) -> set[Fragment]:
    """Some specifications say "will" or "can", or only list what they want."""
    called = [fragment for fragment in body if zone(fragment) is Zone.REQUIREMENTS]
    scope = [fragment for fragment in called or body if wording.word_count(fragment.text.value) > 3]
    others = [fragment for fragment in scope if not wording.is_statement(fragment.text.value)]
    intents = {
        e for e in others if wording.intends(e.text.value) and (called or e.kind is LabelKind.NUMBER or not stated)
    }
    listed = {fragment for fragment in others if fragment.kind and stated < 3 and (called or not stated)}
    if len(intents | listed) > stated:
        return intents | listed
    return set(scope) if not stated and not any(fragment.heading for fragment in body) else set()


def choose(prose: list[Fragment], wanted: set[Fragment], zone: Zones) -> None:
    """Takes the wanted fragments, the lead-ins that give them a subject, their fellows in a list, and their items."""
    lists: dict[tuple[Fragment | None, Fragment | None, str], list[Fragment]] = defaultdict(list)
    accept(wanted)
    for fragment in prose:
        if fragment.kind is LabelKind.NUMBER:
            lists[fragment.parent, fragment.heading, fragment.look].append(fragment)
        parent = fragment.parent
        if fragment in wanted and parent and parent.basis is Basis.PROSE and wording.lacks_subject(fragment.text.value):
            accept([parent])
    for members in lists.values():
        if sum(member.role is Role.REQUIREMENT for member in members) >= max(2, len(members) / 2):
            accept(m for m in members if wording.word_count(m.text.value) > 4 and not wording.is_title(m.text.value))
    for fragment in prose:
        text = fragment.text.value
        if fragment.role is not Role.LEFT_OUT:
            continue
        if not (text and fragment.parent and fragment.parent.role is Role.REQUIREMENT):
            outside = REASONS.get(zone(fragment), "it stands outside the identified requirements")
            weak = 'it says only "will"' if wording.modal_of(text) else "it states no obligation"
            fragment.reason, fragment.guess = outside if wording.is_statement(text) else weak, Guess.CONTEXT
        elif _ASIDE.fullmatch(text):
            fragment.leave_out("a note", Role.NOTE)
        else:
            accept([fragment])
