"""Small turns of phrase that titles and messages share."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(words: str, limit: int = 60) -> str:
    words = " ".join(words.split())
    return f"“{words}”" if len(words) <= limit else f"“{words[:limit].rstrip()}…”"


def naming(words: str, said: str) -> str:
    """What is said of some words, with them in front unless it names them itself."""
    is_named = "“" in said or words.casefold() in said.casefold() or len(words) > 40
    return said if is_named else f"{quoted(words)}: {said}"
