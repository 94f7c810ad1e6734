"""Small turns of phrase that titles and messages share."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(words: str, limit: int = 60) -> str:
    words = " ".join(words.split())
    return f"“{words}”" if len(words) <= limit else f"“{words[:limit].rstrip()}…”"
