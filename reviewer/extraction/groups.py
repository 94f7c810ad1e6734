"""Decides, for each group of look-alikes, whether it lists requirements."""

from collections import defaultdict
from collections.abc import Hashable

from reviewer.extraction.candidate import Candidate, Origin, Parents
from reviewer.extraction.sections import Sections, Zone
from reviewer.extraction.signs import GroupSign, present, score, weights
from reviewer.formats.reading import wording
from reviewer.formats.reading.labels import LabelKind

_SAMPLE = 500


class Group:
    def __init__(self, members: list[Candidate], sections: Sections) -> None:
        self.members = members
        self.body = [member for member in members if sections.zone(member) >= Zone.BODY]
        sample = (self.body or members)[:: len(self.body or members) // _SAMPLE + 1]
        texts = [member.text.value for member in sample]

        def share(count: int) -> float:
            return count / len(sample)

        # Beside an id, "will" and "may" state a requirement too.
        stating = share(sum(m.states or (bool(m.id) and _intends(m)) for m in sample))
        ids = [m.id for m in sample if m.kind is LabelKind.NAME or (m.id and m.origin is Origin.ROW)]
        words = sorted(map(wording.word_count, texts))[len(texts) * 2 // 3]
        stated = {sign for sign in GroupSign if share(sum(sign in member.signs for member in sample)) >= 0.5}
        self.signs = stated | present(
            {
                GroupSign.SOME_STATE: stating >= 0.25,
                GroupSign.MOST_STATE: stating >= 0.5,
                GroupSign.NAMED: share(len(ids)) >= 0.5 and len(set(ids)) >= 0.15 * len(ids),
                GroupSign.SENTENCES: bool(ids)
                and words > 5
                and share(sum(text.endswith(".") for text in texts)) >= 0.5,
                GroupSign.SHORT: words < 4 and stating < 0.25 and not sample[0].style,
                GroupSign.UNDER_REQUIREMENTS: bool(ids or sample[0].has_id)
                and share(sum(sections.zone(member) is Zone.REQUIREMENTS for member in sample)) >= 0.5,
            }
        )

    @property
    def is_listed(self) -> bool:
        return bool(score(self.signs) >= weights()["sure"])

    @property
    def is_plain_list(self) -> bool:
        """Its items are counted 1, 2, 3, as those of any list are."""
        first = self.members[0]
        return not first.group and not first.has_id


def _intends(record: Candidate) -> bool:
    return bool(record.modal) or wording.intends(record.text.value[:200])


def judged_groups(records: list[Candidate], parents: Parents, sections: Sections) -> list[Group]:
    found: dict[Hashable, list[Candidate]] = defaultdict(list)
    for record in records:
        if not record.role and sections.zone(record) is not Zone.RETIRED and (key := _key(record, parents, sections)):
            found[key].append(record)
    groups = [Group(members, sections) for members in found.values()]
    # A list of one is no list, and among ids a number proves nothing.
    groups = [group for group in groups if len(group.members) > 1 or not group.is_plain_list]
    listed = [group for group in groups if group.is_listed and not group.is_plain_list]
    stated = sum(len(group.body) for group in listed if GroupSign.FLOWS not in group.signs)
    cases = [group for group in listed if GroupSign.FLOWS in group.signs]
    if stated >= max(10, 2 * sum(len(group.members) for group in cases)):
        for group in cases:
            group.signs.add(GroupSign.BESIDE_REQUIREMENTS)
    named = [group for group in groups if group.members[0].group and group.body]
    if named and not listed and 2 * sum(record.binds for record in records) < sum(len(g.members) for g in named):
        best = max(score(group.signs) for group in named)
        rivals = [group for group in named if score(group.signs) == best]
        largest = max(rivals, key=lambda group: len(group.members))
        for group in rivals if GroupSign.NAMED in largest.signs else [largest]:
            group.signs.add(GroupSign.NOTHING_ELSE)
    return groups


def _key(record: Candidate, parents: Parents, sections: Sections) -> Hashable:
    if record.group or record.kind is not LabelKind.NUMBER:
        return record.group
    if record.has_id:
        return record.look, record.id.partition(".")[0]
    return record.look, parents.get(record), sections.heading[record]
