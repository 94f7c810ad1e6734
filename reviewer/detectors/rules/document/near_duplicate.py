from collections.abc import Iterator

from reviewer.detectors.rules.document.gist import gist_facts
from reviewer.detectors.rules.document.likeness import Relation
from reviewer.detectors.rules.document.pairs import difference, pairs_in
from reviewer.detectors.rules.document.places import whole_of
from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.model.checks import DocumentInput, DocumentRow
from reviewer.model.rule_info import RuleInfo


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit]:
    for pair in pairs_in(document, vocabulary):
        like, row, partner = pair.likeness, pair.gist.row, pair.partner.row
        if like.relation is Relation.CONFLICT:
            continue
        ours, theirs = difference(pair.gist, like.here), difference(pair.partner, like.there)
        message = f"{partner.id} says {'nearly ' * bool(ours or theirs)}the same."
        message += f" Only there: {theirs}." * bool(theirs) + f" Only here: {ours}." * bool(ours)
        if like.relation is Relation.SAME:
            message += " They differ in small words, word forms or order."
        kind = like.relation.name.lower() + ", elsewhere" * (_part(row) != _part(partner))
        yield Hit(*whole_of(row.text), message, basis=theirs, row=row.key, partner=partner.key, kind=kind)


def _part(row: DocumentRow) -> tuple[str, str]:
    """The same words in another section, or under the ids of another subsystem, may be about something else."""
    return row.section, row.id.rstrip("0123456789.")


RULE = Rule(
    RuleInfo(
        id="near-duplicate",
        title="Near duplicate",
        tier=2,
        explanation="Another requirement says the same in slightly other words, or says the same and a little more. "
        "One is often a forgotten draft of the other. Rows that differ only in the thing they are about, and series "
        "of rows built alike, are left alone. Where many of the rows repeat or contradict "
        "another, both rows are flagged, and so are looser likenesses.",
        advice="Merge the two, or make plain what sets them apart.",
        provenance=f"{INCOSE}, R30",
    ),
    facts=gist_facts,
    check_document=check_document,
    flags=(
        "At dusk, the mast shall light its beacons. ¶ [[The mast must light the beacon at dusk.]]",
        "The till shall print a receipt for a sale. ¶ [[The till shall print an itemised receipt for a sale.]]",
    ),
    passes=(
        "The till shall print the price of each item. ¶ The till shall print the weight of each item.",
        "The lift shall stop at floor 1. ¶ The lift shall stop at floor 2.",
        "The crane shall move loads from the dock to the ship. ¶ The crane shall move loads from the ship to the dock.",
    ),
)
