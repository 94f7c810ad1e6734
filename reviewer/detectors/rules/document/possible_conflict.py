from collections.abc import Iterator

from reviewer.detectors.rules.document.likeness import Gist, Relation
from reviewer.detectors.rules.document.pairs import difference, pairs_in
from reviewer.detectors.rules.document.values import clashing_values
from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.model.checks import DocumentInput
from reviewer.model.rule_info import RuleInfo


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit]:
    pairs = pairs_in(document, vocabulary)
    paired = {pair.gist.row.key for pair in pairs if pair.likeness.relation is Relation.CONFLICT}
    for ours, theirs in clashing_values(document, vocabulary):
        if ours.row.key not in paired:
            message = (
                f"{theirs.row.id} gives the {ours.name} as “{theirs.written}”, and this gives it as “{ours.written}”."
            )
            yield Hit(*ours.span, message, basis=theirs.written, row=ours.row.key, partner=theirs.row.key, kind="value")
    for pair in pairs:
        like, partner = pair.likeness, pair.partner.row
        if like.relation is not Relation.CONFLICT:
            continue
        here, there = difference(pair.gist, like.here), difference(pair.partner, like.there)
        if here and there:
            detail = f"{partner.id} says {there} where this says {here}"
        else:
            detail = f"{partner.id} says much the same {'with' if there else 'without'} {there or here}"
        place = like.here[0] if like.here else _before_gap(pair.gist, pair.partner, like.there[0])
        start, end = pair.gist.span(place, place)
        yield Hit(
            start,
            end,
            f"{like.clash}: {detail}.",
            basis=there,
            row=pair.gist.row.key,
            partner=partner.key,
            kind="statement",
        )


def _before_gap(gist: Gist, partner: Gist, place: int) -> int:
    """The token after which the partner has its extra word."""
    shared = next((token for token in reversed(partner.tokens[:place]) if token in gist.words), None)
    return gist.tokens.index(shared) if shared else max(gist.modal, 0)


RULE = Rule(
    RuleInfo(
        id="possible-conflict",
        title="Possible conflict",
        tier=2,
        explanation="Another requirement makes the same statement with another number, unit, negation, modal verb or "
        "limit, or with an opposite word. Or it gives the same quantity another value. Both rows are flagged. Rows "
        "about different things or different cases are left alone.",
        advice="Keep the one that holds, or say when each applies.",
        provenance="ISO/IEC/IEEE 29148:2011, 5.2.6",
    ),
    check_document=check_document,
    flags=(
        "The gate shall close within [[5 s]]. ¶ The gate shall close within [[8 s]].",
        "The idle timeout shall be [[10 min]]. ¶ The kiosk shall enforce an idle timeout of [[90 s]].",
        "The rack shall hold [[sixteen]] trays. ¶ The rack shall hold [[eighteen]] trays.",
        "The till [[shall]] store the card number. ¶ The till shall [[not]] store the card number.",
        "The till [[shall]] print a receipt. ¶ The till [[may]] print a receipt.",
        "The till shall [[show]] the card number. ¶ The till shall [[hide]] the card number.",
    ),
    passes=(
        "The north gate shall close within 5 s. ¶ The south gate shall close within 8 s.",
        "The kiosk shall have an idle timeout of 90 s. ¶ The portal shall enforce an idle timeout of 10 min.",
        "When the lid opens, the lamp shall turn on. ¶ When the lid closes, the lamp shall turn off.",
        "The tank shall hold at least 40 l. ¶ The tank shall hold at most 60 l.",
        "The gate shall close within 60 s. ¶ The gate shall close within 1 min.",
        "The gate shall close within twenty-five seconds. ¶ The gate shall close within 25 s.",
    ),
)
