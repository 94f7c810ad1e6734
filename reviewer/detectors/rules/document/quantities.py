"""The amounts of a text, with the units that the profile lists."""

from collections.abc import Iterator

from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language import units


def amounts_in(text: str, vocabulary: Vocabulary) -> Iterator[units.Amount]:
    return units.amounts_in(text, vocabulary["units"])
