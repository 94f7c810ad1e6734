from collections import defaultdict
from collections.abc import Iterator

from reviewer.detectors.rules.quantities.amounts import amounts
from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.language.units import System, amounts_in, known_unit
from reviewer.model.checks import DocumentInput, DocumentRow, Facts
from reviewer.model.rule_info import RuleInfo

_SCREEN_WORDS = ("screen", "display", "monitor", "rack")  # sized in inches everywhere


def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    units = tuple(dict.fromkeys(amount.written_unit for amount in amounts(statement, vocabulary) if amount.unit))
    return Facts(units=units)


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit]:
    uses: dict[tuple[str, str], dict[System, list[tuple[DocumentRow, str]]]] = defaultdict(lambda: defaultdict(list))
    for row in document.rows:
        units = [(unit, written) for written in row.result.facts.units if (unit := known_unit(written))]
        for unit, written in units:
            # A row that gives both, as in "1 m (39 inches)", takes no side.
            gives_both = any(other.quantity == unit.quantity and other.system != unit.system for other, _ in units)
            is_trade_size = written.lower().startswith("inch") and any(map(row.text.lower().count, _SCREEN_WORDS))
            if unit.system and not gives_both and not is_trade_size:
                uses[row.document, unit.quantity][unit.system].append((row, written))
    for (_, quantity), systems in uses.items():
        if len(systems) > 1:
            usual, rare = sorted(systems, key=lambda system: -len(systems[system]))
            partner, its_unit = systems[usual][0]
            message = f"This {quantity} is in {rare} units, while {partner.id} uses {usual} ones (“{its_unit}”)."
            for row, written in systems[rare]:
                for amount in amounts_in(row.text, vocabulary["units"]):
                    if amount.written_unit == written:
                        yield Hit(amount.start, amount.end, message, row=row.key, partner=partner.key)


RULE = Rule(
    RuleInfo(
        id="mixed-units",
        title="Two unit systems",
        tier=2,
        explanation="The document gives one kind of quantity in both metric and US or imperial units, so somebody will "
        "have to convert, and may forget to. The rarer system is flagged.",
        advice="Use one system throughout. Where both are needed, give the second in brackets.",
        provenance=f"{INCOSE}, R6 and R36",
    ),
    facts=facts,
    check_document=check_document,
    flags=(
        "The mast shall be 12 m high. ¶ The boom shall reach 450 cm. ¶ The cable shall be [[30 ft]] long.",
        "The store shall stay below 8 °C. ¶ The van shall stay below [[46 degrees Fahrenheit]].",
    ),
    passes=(
        "The mast shall be 12 m high. ¶ The cable shall be 9 m (30 ft) long.",
        "The mast shall be 12 m high. ¶ The anchor shall weigh 40 lb.",
    ),
)
