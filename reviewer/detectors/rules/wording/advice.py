"""What to say of each class of vague word. The classes are in resources/words/advice.toml."""

import functools
from dataclasses import dataclass

import msgspec

from reviewer.host.folders import resource


@dataclass(frozen=True, slots=True)
class WordClass:
    problem: str
    advice: str
    words: str = ""  # parted by spaces; hyphens join the words of a phrase
    lists: tuple[str, ...] = ()


@functools.cache
def word_classes() -> list[WordClass]:
    written = resource("words", "advice.toml").read_bytes()
    return msgspec.toml.decode(written, type=dict[str, list[WordClass]])["classes"]


@functools.lru_cache(maxsize=4096)
def class_of(entry: str, word_list: str) -> WordClass:
    forms = (entry.replace(" ", "-"), entry.removesuffix("ly"))
    by_word = (one for form in forms for one in word_classes() if form in one.words.split())
    return next(by_word, None) or next(one for one in word_classes() if word_list in one.lists)
