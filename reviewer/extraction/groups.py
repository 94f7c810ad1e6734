"""Decides, for each group of look-alikes, whether it lists requirements."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from reviewer.extraction.candidate import Candidate, Origin, Parents
from reviewer.extraction.sections import Sections, Zone
from reviewer.extraction.signs import GroupSign, present, score, weights
from reviewer.formats.reading import labels, names, wording
from reviewer.formats.reading.labels import LabelKind

_SAMPLE = 500
_LONG_LIST = 10


class Group:
    def __init__(self, members: list[Candidate], sections: Sections) -> None:
        self.members = members
        self.body = [member for member in members if sections.zone(member) >= Zone.BODY]
        sample = (self.body or members)[:: len(self.body or members) // _SAMPLE + 1]

        def share(holds: Callable[[Candidate], object]) -> float:
            return sum(map(bool, map(holds, sample))) / len(sample)

        shared = Counter(sign for member in sample for sign in member.signs)
        stating, words = share(_states), share(lambda member: wording.word_count(member.text.value) > 3)
        is_named = share(_is_named) >= 0.5 and len({member.id for member in sample}) >= 0.15 * len(sample)
        has_ids = share(lambda member: member.has_id) >= 0.5
        # Counted 1, 2, 3 or a, b, c, as any list is. A long one of statements needs no ids.
        is_long = len(members) >= 2 * _LONG_LIST and stating >= 0.75
        self.is_plain_list = not (members[0].group or members[0].has_id or is_long)
        self.has_names = is_named and share(lambda member: member.kind is LabelKind.NAME) >= 0.5
        self.modal = Counter(member.modal for member in sample).most_common(1)[0][0]
        self.signs = {sign for sign, count in shared.items() if 2 * count >= len(sample)} | present(
            {
                GroupSign.SOME_STATE: stating >= 0.25,
                GroupSign.MOST_STATE: stating >= 0.5,
                GroupSign.NAMED: is_named,
                GroupSign.SENTENCES: is_named
                and has_ids
                and share(lambda member: member.text.value[-1:] == ".") >= 0.5,
                GroupSign.SHORT: words < 0.33 and stating < 0.25 and not (sample[0].style and sample[0].signs),
                GroupSign.UNDER_REQUIREMENTS: (is_named or has_ids)
                and share(lambda m: sections.zone(m) is Zone.REQUIREMENTS) >= 0.5,
            }
        )

    @property
    def is_listed(self) -> bool:
        return bool(score(self.signs) >= weights()["sure"])


def _is_named(record: Candidate) -> bool:
    if record.origin is Origin.ROW:
        return labels.is_id(record.id) and not names.is_in("flow", record.id)
    return record.kind is LabelKind.NAME


def _states(record: Candidate) -> bool:
    """Beside an id, "will" and "may" state a requirement too. On a sheet of tests, "Verify that" does not."""
    if GroupSign.OTHER_NAME in record.signs:
        return bool(record.modal)
    return record.states or bool(record.id and (record.modal or wording.intends(record.text.value[:200])))


def judged_groups(records: list[Candidate], parents: Parents, sections: Sections) -> list[Group]:
    found: dict[Hashable, list[Candidate]] = defaultdict(list)
    for record in (record for record in records if not record.role and sections.zone(record) is not Zone.RETIRED):
        if record.group:
            found[record.group].append(record)
        elif record.kind in (LabelKind.NUMBER, LabelKind.LETTER):
            place = record.id.partition(".")[0] if record.has_id else (parents.get(record), sections.heading[record])
            found[record.look, place].append(record)
    groups = [Group(members, sections) for members in found.values()]
    _compare([group for group in groups if not group.is_plain_list], sum(record.binds for record in records))
    return [group for group in groups if len(group.members) > 1 or not group.is_plain_list]


def _compare(groups: list[Group], obligations: int) -> None:
    """Adds the signs that depend on what else the document has."""
    listed = [group for group in groups if group.is_listed]
    cases = [group for group in listed if GroupSign.USE_CASES in group.signs]
    stating = [group for group in listed if GroupSign.MOST_STATE in group.signs and group not in cases]
    if sum(len(group.body) for group in stating) >= max(_LONG_LIST, sum(len(group.members) for group in cases) + 1):
        for group in cases:
            group.signs.add(GroupSign.BESIDE_REQUIREMENTS)
    main = max((group for group in stating if group.has_names), key=lambda group: len(group.body), default=None)
    if main and len(main.body) >= _LONG_LIST:
        for group in listed:
            is_weak = not group.has_names or (
                GroupSign.SHEET in group.signs and GroupSign.MOST_STATE not in group.signs
            )
            if is_weak and GroupSign.CALLED not in group.signs and group.modal not in (main.modal, "shall"):
                group.signs.add(GroupSign.OUTRANKED)
    known = {name for group in listed if group.is_listed for name, _ in group.members[0].columns}
    for group in groups:
        own = dict(group.members[0].columns)
        if len(own) > 2 and len(known.intersection(own)) >= 0.6 * len(own):
            group.signs.add(GroupSign.LIKE_LISTED)
    rest = [group for group in groups if group.members[0].group and group.body]
    if rest and not listed and 2 * obligations < sum(len(group.members) for group in rest):
        max(rest, key=lambda group: (score(group.signs), len(group.members))).signs.add(GroupSign.NOTHING_ELSE)
