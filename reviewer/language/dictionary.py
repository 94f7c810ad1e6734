"""English words and how common they are, from pyspellchecker. It spells the American way."""

import functools
import gzip
import pkgutil
import re
import string
from collections.abc import Container, Mapping

import msgspec

_EVERYDAY = 1000  # uses in the dictionary's source texts
_FAMILIAR = 51  # a word that they never use is given 50
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(?<=...)([iy])s(?=(?:e|es|ed|er|ers|ing|able|ations?|ational)$)", r"\1z"),
        (r"(?<=..[bdilmnpv])our", "or"),
        (r"(?<=.[bt])re(?=s?$)", "er"),
        (r"(?<=..t)red$", "ered"),
        (r"(?<=..[ae])ll(?=(?:ed|ing|er|ers|ors?)$)", "l"),
        (r"(?<=^(?:lic|def|off))ence", "ense"),
        (r"(?<=..l)ogue(?=s?$)", "og"),
        (r"gramme(?=s?$)", "gram"),
        (r"^(enrol|fulfil|instal)(?=s?$|ment)", r"\1l"),
        (r"(?<=.)ae(?=[dms])", "e"),
        (r"^artefact", "artifact"),
        (r"^aluminium", "aluminum"),
        (r"^tyre", "tire"),
        (r"^manoeuvr(?:e(?!d))?", "maneuver"),
    )
]
_MAY_BE_BRITISH = re.compile("|".join(pattern.pattern for pattern, _ in _BRITISH))
_PREFIX = re.compile(r"^(?:un|re|de|pre|non|sub|multi|auto|inter|intra|over|under|co|mis|micro|geo|cyber|meta)(?=.{4})")
_SUFFIX = re.compile(r"(?<=...)(?:s|ed|ing|er|able|ability|ly|less|ize|ization)$")


@functools.cache
def frequencies() -> Mapping[str, int]:
    """Read from the library's file, since building its `SpellChecker` would hold up the first underline."""
    packed = pkgutil.get_data("spellchecker", "resources/en.json.gz") or b""
    return msgspec.json.decode(gzip.decompress(packed), type=dict[str, int])


def is_everyday(word: str) -> bool:
    return frequencies().get(word, 0) >= _EVERYDAY


@functools.lru_cache(maxsize=2**16)
def american(word: str) -> str:
    """The American spelling of a British word; any other word as it is."""
    if not _MAY_BE_BRITISH.search(word):
        return word
    changed = word
    for pattern, replacement in _BRITISH:
        changed = pattern.sub(replacement, changed)
    words = frequencies()
    return changed if words.get(changed, 0) >= max(words.get(word, 0), 1) else word


def is_known(word: str, also: Container[str]) -> bool:
    return word in frequencies() or american(word) in frequencies() or word in also or word.removesuffix("s") in also


def is_derived(word: str, also: Container[str]) -> bool:
    """Whether it is a known word with a prefix or an ending, as "unregister" and "orderable" are."""
    for stem in dict.fromkeys((word, _PREFIX.sub("", word))):
        bare = _SUFFIX.sub("", stem)
        if stem != word and is_known(stem, also):
            return True
        if bare != stem and any(is_known(base, also) for base in (bare, bare + "e")):
            # Where the dictionary has the form with another spelling, as for "occured", that is the right one.
            ending = stem[len(bare) :]
            rivals = [bare + bare[-1] + ending, bare[:-1] + ending, bare[:-1] + "i" + ending, bare + "e" + ending]
            rivals += (bare[:-1] + "ies", bare + "ible", bare + "ally", bare + "or", bare + "ibility")
            if not any(rival in frequencies() and rival not in (bare, stem) for rival in rivals):
                return True
    return False


@functools.lru_cache(maxsize=2**14)
def corrections(word: str) -> tuple[str, ...]:
    """The familiar words one slip of the fingers away, the likeliest first."""
    words = frequencies()
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    swapped = {head + tail[1] + tail[0] + tail[2:] for head, tail in cuts if len(tail) > 1}
    longer = {head + letter + tail for head, tail in cuts for letter in string.ascii_lowercase}
    shorter = {head + tail[1:] for head, tail in cuts}
    changed = {head + letter + tail[1:] for head, tail in cuts[1:] for letter in string.ascii_lowercase}
    # A short word is one wrong letter from too many others for that to mean anything.
    kinds = [(swapped, 100), (longer, 30), (shorter, 3), (changed, 1)][: {3: 1, 4: 2}.get(len(word))]
    scores = {
        near: words[near] * odds for kind, odds in reversed(kinds) for near in kind if words.get(near, 0) >= _FAMILIAR
    }
    ranked = sorted(scores, key=lambda near: (-scores[near], near))
    run_together = [f"{head} {tail}" for head, tail in cuts if head in _JOINERS and len(tail) > 2 and is_everyday(tail)]
    return tuple(ranked + run_together)[:3]


_JOINERS = frozenset({"at", "of", "the", "shall", "must", "should", "and", "is", "for", "from", "each", "when"})
