from collections import Counter, defaultdict
from collections.abc import Iterator

from reviewer.detectors.rules.document.places import opening_of
from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.model.checks import DocumentInput, DocumentRow, Notice
from reviewer.model.finding import normal_phrase
from reviewer.model.rule_info import RuleInfo

_FEWEST_TO_SUM_UP = 10  # rows


def check_document(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit | Notice]:
    first: dict[tuple[str, str | None, str], DocumentRow] = {}
    repeats: dict[str, list[tuple[DocumentRow, DocumentRow]]] = defaultdict(list)
    totals: Counter[str] = Counter()
    for row in document.rows:
        if row.id_is_stable and row.id.strip():
            totals[row.document] += 1
            # Each list may count its items afresh.
            scope = row.lead_in if len(row.id.strip("(). ")) <= 3 else None
            earlier = first.setdefault((row.document, scope, normal_phrase(row.id)), row)
            if earlier is not row and row.lead_in != earlier.key:
                repeats[row.document].append((row, earlier))
    for key, pairs in repeats.items():
        if len(pairs) >= max(_FEWEST_TO_SUM_UP, totals[key] / 3) and not vocabulary.profile.flag_every_row:
            yield Notice(
                f"{len(pairs):,} of {totals[key]:,} rows repeat an earlier row's id, such as {pairs[0][0].id}. "
                "The numbering may restart in each part, or the wrong column was read as the id.",
                RULE.info.id,
            )
            del pairs[1:]
        for row, earlier in pairs:
            message = f"An earlier requirement also has the id {row.id}."
            yield Hit(*opening_of(row.text), message, basis=row.id, row=row.key, partner=earlier.key)


RULE = Rule(
    RuleInfo(
        id="repeated-id",
        title="Repeated id",
        tier=2,
        explanation="When two requirements share an id, a test or a reference that names it may mean either. "
        "A document in which a third of the ids repeat gets one finding and a notice.",
        advice="Give the later one an id that has never been used.",
        provenance="ISO/IEC/IEEE 29148:2011, 5.2.8",
    ),
    check_document=check_document,
    flags=("{GATE-4} The gate shall close at dusk. ¶ {GATE-4} [[The horn shall sound]] for 2 s.",),
    passes=("{GATE-4} The gate shall close at dusk. ¶ {GATE-5} The horn shall sound for 2 s.",),
)
