"""The word lists by which a layout is recognised, from `resources/extraction/words.toml`."""

import re
import tomllib
from functools import cache
from typing import Any

from reviewer.host.folders import resource


@cache
def words() -> dict[str, Any]:
    return tomllib.loads(resource("extraction", "words.toml").read_text("utf-8"))


def expanded(expression: str) -> str:
    """With each <name> replaced by the list of that name."""
    return re.sub(r"<(\w+)>", lambda found: f"(?:{expanded('|'.join(words()['lists'][found[1]]))})", expression)


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(expanded(f"<{name}>"), re.I | re.S)
