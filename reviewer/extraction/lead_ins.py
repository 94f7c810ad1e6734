"""Ties each list item to the requirement whose sentence it ends."""

from reviewer.extraction.candidate import Candidate, Parents
from reviewer.extraction.sections import Sections
from reviewer.formats.reading import wording
from reviewer.formats.reading.labels import LabelKind, split_label


def find_lead_ins(requirements: list[Candidate], parents: Parents, sections: Sections) -> Parents:
    def place(record: Candidate) -> object:
        return record.table, sections.heading[record], record.section

    def may_follow(item: Candidate, lead_in: Candidate) -> bool:
        """Whether a row that is not nested under the lead-in can still be its item."""
        if place(item) != place(lead_in):
            return False
        if item not in parents and lead_in not in parents:
            return _looks_like_item(item)
        above = parents.get(item)
        while above and above is not parents.get(lead_in):
            above = parents.get(above)
        return above is parents.get(lead_in)

    found: Parents = {}
    earlier: set[Candidate | None] = set()
    open_list: Candidate | None = None  # a lead-in whose items were typed at its own level, or at several
    previous: Candidate | None = None
    for record in requirements:
        lead_in = parent = parents.get(record) if parents.get(record) in earlier else None
        if previous and parent is not previous and _opens_list(previous) and may_follow(record, previous):
            open_list = previous
        if (parent or open_list) and not record.is_child:
            has_own_list = open_list and parent not in (open_list, parents.get(open_list)) and _opens_list(parent)
            if _is_whole(record, parent or open_list):
                lead_in = open_list = None
            elif open_list and not has_own_list and may_follow(record, open_list):
                lead_in = open_list
            else:
                open_list = None
        if lead_in:
            found[record] = lead_in
        earlier.add(previous := record)
    return found


def _opens_list(record: Candidate | None) -> bool:
    return record is not None and wording.opens_list(record.text.value)


def _is_whole(record: Candidate, above: Candidate | None) -> bool:
    """A sentence of its own, which needs nothing from the row above."""
    text = record.text.value
    if wording.lacks_subject(text) or (text[:1].islower() and _opens_list(above)):
        return False
    return record.binds if _opens_list(above) else record.states


def _looks_like_item(record: Candidate) -> bool:
    text = record.text.value
    has_marker = record.kind is LabelKind.LETTER or split_label(record.text, names=False)[0].kind
    return bool(has_marker) or text[:1].islower() or wording.lacks_subject(text) or wording.word_count(text) <= 6
