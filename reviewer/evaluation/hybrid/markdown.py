"""Tables for the studies' reports."""

import re
from collections.abc import Iterable, Sequence


def table(headers: Sequence[str], lines: Iterable[Sequence[object]]) -> str:
    rows = [[_cell(value) for value in line] for line in (headers, *lines)]
    rows.insert(1, ["---"] * len(headers))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def plain(text: str) -> str:
    """On one line, and never read as markup."""
    return re.sub(r"[<>*_|`\\\[\]&]", r"\\\g<0>", " ".join(text.split()))


def _cell(value: object) -> str:
    return f"{value:.3f}" if isinstance(value, float) else plain(str(value))
