"""Small turns of phrase that titles and messages share."""

from reviewer.formats.writing.labels import quoted

__all__ = ["counted", "quoted"]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
