"""Keeps the obligations that a guess left out, unless several signs agree that they are no requirements.

A heading, a sheet's name, a type or a word of the sentence is never enough. What the analyst or the document's
structure leaves out (struck text, a status, a note) carries no `Fragment.guess`, and is not weighed here.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import IntEnum

from reviewer.extraction.fragment import Fragment, Guess, accept
from reviewer.extraction.zones import Zone, Zones, zone_of
from reviewer.formats.reading import wording
from reviewer.formats.reading.labels import LabelKind, extends
from reviewer.model.specification import Role

_ENOUGH = 3  # the weight of signs that leaves an obligation out; none weighs more than 2


class _Place(IntEnum):
    """Where a passage stands. The value is its weight as a sign."""

    BESIDE = 0  # in a section that holds requirements
    AMONG = 1  # between them, in their chapter, or in the section that follows the last
    APART = 2


def keep_obligations(fragments: list[Fragment], zone: Zones) -> None:
    guessed = [(at, f) for at, f in enumerate(fragments) if f.guess and f.role is not Role.REQUIREMENT]
    if not guessed:
        return
    document = _Document(fragments, zone)
    kept: set[Fragment] = set()
    for at, fragment in guessed:
        if fragment.host or zone(fragment) is Zone.RETIRED:
            continue
        is_item = fragment.parent in kept and fragment.guess is Guess.CONTEXT and fragment.text.value
        if is_item or document.may_oblige(fragment, at):
            fragment.doubt = fragment.parent.doubt if is_item and fragment.parent else _doubt(fragment)
            kept.add(fragment)
    accept(kept)


def _doubt(fragment: Fragment) -> str:
    """A reason is a clause, such as "its type is ...", or else a noun, such as "a note"."""
    return fragment.reason if fragment.reason.startswith("it") else f"it looks like {fragment.reason}"


class _Document:
    """Where the sure requirements stand, and how they are written."""

    def __init__(self, fragments: list[Fragment], zone: Zones) -> None:
        self._zone = zone
        self._parts: dict[Fragment, list[str]] = defaultdict(list)
        for fragment in fragments:
            if fragment.host and not fragment.field:
                self._parts[fragment.host].append(fragment.text.value)
        places = [at for at, fragment in enumerate(fragments) if fragment.role is Role.REQUIREMENT]
        sure = [fragments[at] for at in places]
        self._first = places[0] if places else 0
        self._last = _end_of_next_section(fragments, places[-1]) if places else len(fragments)
        self._sections = {fragment.heading for fragment in sure}
        self._tables = {fragment.table for fragment in sure}
        self._chapters = {chapter for heading in self._sections for chapter in _headings_from(heading)}
        tops = [fragment for fragment in fragments if fragment.role is Role.HEADING and not fragment.heading]
        # A document's title, as in Markdown, heads its introduction too, so it is no chapter of requirements.
        is_title = len(tops) == 1 and zone_of(tops[0].text.value) is not Zone.REQUIREMENTS
        self._title = tops[0] if is_title else None
        self._texts = {fragment.text.value for fragment in sure}
        self._has_ids = sum(_has_id(fragment) or fragment.is_named for fragment in sure) > len(sure) / 2
        sample = [self._text(fragment) for fragment in sure[:: len(sure) // 1000 + 1]]
        self._subjects = {wording.subject_of(text) for text in sample} - {""}
        modals = Counter(filter(None, map(wording.modal_of, sample)))
        self._modals = {modal for modal, count in modals.items() if count >= modals.total() / 5} | {"shall"}

    def may_oblige(self, fragment: Fragment, at: int) -> bool:
        text = self._text(fragment)
        if not (modal := wording.modal_of(text)) or (fragment.table and text in self._texts):
            return False
        if fragment.is_named and fragment.guess is Guess.CONTEXT:
            if wording.describes_document(text):  # which agrees with the heading that left it out
                return False
            # An introduction may quote a contract, which has ids of its own and binds someone else.
            introduces = at < self._first and self._zone(fragment) is Zone.INTRODUCTION
            apart = self._place(fragment, at) is _Place.APART
            return not (introduces and apart and wording.subject_of(text) not in self._subjects)
        return sum(self._signs(fragment, self._place(fragment, at), text, modal)) < _ENOUGH

    def _signs(self, fragment: Fragment, place: _Place, text: str, modal: str) -> Iterator[int]:
        apart = place is _Place.APART
        lacks_id = self._has_ids and not _has_id(fragment)
        other_modal = modal not in self._modals and (apart or modal != "must")
        yield from (place, lacks_id, other_modal)
        if wording.describes_document(text):
            yield 2
        if (lacks_id or other_modal or apart) and not wording.opens_with_obligation(text):
            yield 2
        if fragment.guess is Guess.LABEL:
            yield 2 if other_modal else 1
        if apart:  # only there do these words mean front matter rather than a feature of the product
            yield wording.is_legal(text) or (modal != "shall" and self._zone(fragment) < Zone.BODY)

    def _place(self, fragment: Fragment, at: int) -> _Place:
        if fragment.heading in self._sections and (not fragment.table or fragment.table in self._tables):
            return _Place.BESIDE
        chapters = self._chapters.intersection(_headings_from(fragment.heading))
        if at < self._first and self._title:
            chapters.discard(self._title)
        return _Place.AMONG if chapters or self._first <= at <= self._last else _Place.APART

    def _text(self, fragment: Fragment) -> str:
        return "\n".join((fragment.text.value, *self._parts.get(fragment, ()))).strip()


def _has_id(fragment: Fragment) -> bool:
    """A bare count, such as the "2." of a list, is none."""
    return fragment.kind >= LabelKind.NUMBER and not fragment.id.rstrip(".").isdecimal()


def _headings_from(heading: Fragment | None) -> Iterator[Fragment]:
    """It and those above it. C.4 is no part of chapter 13, though its annex may have no heading that says so."""
    while heading:
        yield heading
        above = heading.heading
        is_foreign = above and "." in heading.id and above.id.isdecimal() and not extends(heading.id, above.id)
        heading = None if is_foreign else above


def _end_of_next_section(fragments: list[Fragment], last: int) -> int:
    """The index of the last passage of the first section with any text after that of `fragments[last]`."""
    sections = {fragments[last].heading}
    for at in range(last, len(fragments)):
        if fragments[at].role is not Role.HEADING:
            sections.add(fragments[at].heading)
            if len(sections) > 2:
                return at - 1
    return len(fragments)
