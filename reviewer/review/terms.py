"""The terms, acronyms and units of a review, with the rows that use them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from reviewer.model.checks import RowResult

KINDS = ("terms", "acronyms", "units")  # fields of `Facts`


@dataclass(frozen=True, slots=True)
class TermUse:
    name: str  # its commonest spelling
    rows: list[str]


def inventory(keys: Iterable[str], result_of: Callable[[str], RowResult | None], kind: str) -> list[TermUse]:
    """Most used first. Letter case tells units and acronyms apart (mW, MW), but not terms."""
    uses: dict[str, tuple[Counter[str], dict[str, None]]] = {}
    for key in keys:
        result = result_of(key)
        for name in getattr(result.facts, kind) if result else ():
            spellings, rows = uses.setdefault(name.casefold() if kind == "terms" else name, (Counter(), {}))
            spellings[name] += 1
            rows[key] = None
    entries = [TermUse(spellings.most_common(1)[0][0], list(rows)) for spellings, rows in uses.values()]
    return sorted(entries, key=lambda entry: (-len(entry.rows), entry.name.casefold()))
