"""Tells English from other languages by their commonest small words, and by their script."""

import re

from reviewer.language.dictionary import is_known
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Sentence

_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zA-Z\u00aa-\u024f\u1e00-\u1eff]")
_ENGLISH = word_set(
    "the shall must should and of with that which when if be are by from this each not can will it or have has"
)
# German, French, Spanish, Portuguese, Italian, Dutch, the Nordic languages, Polish, Czech, Finnish and Turkish.
_FOREIGN = word_set(
    """der das und muss müssen soll sollen nicht ein eine einen einem einer mit werden wird ist sein von für auf zu dem
    den des im bei wenn die kann können le les la une doit doivent être est et du pour dans avec sur par que qui pas de
    el los las debe deben deberá ser una para con por del se deve devem uma não com os il gli della delle essere che di
    het een moet moeten worden zijn van voor niet ska skall skal och att og på för av som til ikke inte musi się jest
    nie oraz musí být ja että täytyy tulee pitää ve bir için ile"""
)
_OBLIGING = word_set("shall must should")
_FEWEST_WORDS = 4


def _is_foreign(text: str) -> bool:
    text = text[:2000]
    words = _WORD.findall(text.lower())
    if not _OBLIGING.isdisjoint(words):
        return False
    english = sum(word in _ENGLISH for word in words)
    if not text.isascii() and len(_OTHER_SCRIPT.findall(text)) > max(3, sum(map(len, words)) / 2):
        return True
    if english > len(words) / 8 or len(words) < _FEWEST_WORDS:
        return False
    # Capitals are left out of the count: English rows are full of names that no dictionary has.
    small = [word for word in _WORD.findall(text) if word.islower() and len(word) > 2]
    unknown = [word for word in small if not is_known(word, ())]
    foreign = len(_FOREIGN.intersection(words))
    if foreign >= 2 + english:
        return bool(unknown) or foreign >= 3
    return not english and sum(len(word) > 4 for word in unknown) >= 2 and len(unknown) > max(2, 0.7 * len(small))


def mark_foreign(sentences: list[Sentence]) -> None:
    """Sentence by sentence, since a row may hold a requirement and its translation."""
    # Without quoted labels, which an English row may give in any language.
    texts = [" ".join(w.text for w in each.words if w.checkable and w.text[:1].isalpha()) for each in sentences]
    is_mostly_foreign = _is_foreign(" ".join(texts))
    for sentence, text in zip(sentences, texts, strict=True):
        if is_mostly_foreign and len(text.split()) < _FEWEST_WORDS:  # too short to tell on its own
            sentence.is_foreign = _ENGLISH.isdisjoint(text.lower().split())
        else:
            sentence.is_foreign = _is_foreign(text)
