"""Applies what the analyst said about single passages, and about all that look like one."""

from collections import Counter

from reviewer.extraction.fragment import UNNUMBERED_DEPTH, Fragment
from reviewer.model.specification import Mark, Role

_REASONS = {
    Role.REQUIREMENT: "",
    Role.HEADING: "marked as a heading",
    Role.NOTE: "marked as a note",
    Role.LEFT_OUT: "excluded by the analyst",
}


def shown_text(fragment: Fragment) -> str:
    """The text of the fragment's passage, which no mark changes."""
    if fragment.host and fragment.field:
        return fragment.prefix + fragment.text.value
    return fragment.text.value or dict(fragment.columns).get("Title") or fragment.id


def apply_marks(fragments: list[Fragment], marks: tuple[Mark, ...]) -> list[Mark]:
    """Returns the marks that fit no passage."""
    if not marks:
        return []
    by_look = {mark.look: at for at, mark in enumerate(marks) if mark.look}
    by_content = {(mark.id, mark.text, mark.occurrence): at for at, mark in enumerate(marks) if not mark.look}
    unused = {*by_look.values(), *by_content.values()}
    seen: Counter[tuple[str, str]] = Counter()
    for fragment in fragments:
        content = (fragment.id, shown_text(fragment))
        # A mark that states no id was perhaps typed, and then its text may be either the id or the text.
        keys = ((*content, seen[content]), *(("", name, 0) for name in content if fragment.id))
        fitting = (by_look.get(fragment.look, -1), *(by_content.get(key, -1) for key in keys))
        seen[content] += 1
        unused.difference_update(fitting)
        if max(fitting) >= 0:
            role = marks[max(fitting)].role
            fragment.role, fragment.reason, fragment.host = role, _REASONS[role], None
            fragment.doubt = ""
            fragment.depth = fragment.depth or (
                fragment.id.rstrip(".").count(".") + 1 if fragment.id else UNNUMBERED_DEPTH
            )
    return [marks[at] for at in sorted(unused)]
