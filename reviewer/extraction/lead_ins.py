"""Ties each list item to the requirement whose sentence it ends."""

from reviewer.extraction.fragment import Fragment
from reviewer.formats.reading import wording
from reviewer.formats.reading.labels import LabelKind, split_label


def find_lead_ins(requirements: list[Fragment]) -> dict[Fragment, Fragment]:
    found: dict[Fragment, Fragment] = {}
    earlier: set[Fragment] = set()
    open_list: Fragment | None = None  # a lead-in whose items were typed at its own level, or at several
    previous: Fragment | None = None
    for fragment in requirements:
        parent = fragment.parent if fragment.parent in earlier else None
        if (
            previous
            and fragment.parent is not previous
            and wording.opens_list(previous.text.value)
            and _may_follow(fragment, previous)
        ):
            open_list = previous
        if fragment.is_child:
            lead_in = parent
        elif parent is None and open_list is None:
            lead_in = None
        elif _is_whole(fragment.text.value, parent or open_list):
            lead_in = open_list = None
        elif (
            open_list
            and not (parent and parent is not open_list.parent and wording.opens_list(parent.text.value))
            and _may_follow(fragment, open_list)
        ):
            lead_in = open_list
        else:
            lead_in, open_list = parent, None
        if lead_in:
            found[fragment] = lead_in
        earlier.add(fragment)
        previous = fragment
    return found


def _is_whole(text: str, above: Fragment | None) -> bool:
    """A sentence of its own, which needs nothing from the row above."""
    if wording.lacks_subject(text) or (
        text[:1].islower() and above is not None and wording.opens_list(above.text.value)
    ):
        return False
    listed = above is not None and wording.opens_list(above.text.value)
    return wording.obliges(text) if listed else wording.is_statement(text)


def _may_follow(fragment: Fragment, lead_in: Fragment) -> bool:
    """Whether a row that is not nested under the lead-in can still be its item."""
    if (fragment.table, fragment.heading, fragment.section) != (lead_in.table, lead_in.heading, lead_in.section):
        return False
    if fragment.parent is not None or lead_in.parent is not None:
        return _is_within(fragment, lead_in.parent)
    text = fragment.text.value
    marked = split_label(fragment.text, names=False)[0].kind is not LabelKind.NONE or fragment.kind is LabelKind.LETTER
    return (
        marked
        or text[:1].islower()
        or wording.lacks_subject(text)
        or wording.word_count(text) <= 6
        or (bool(lead_in.id) and not fragment.id)
    )


def _is_within(fragment: Fragment, ancestor: Fragment | None) -> bool:
    parent = fragment.parent
    while parent is not None and parent is not ancestor:
        parent = parent.parent
    return parent is ancestor
