"""The paper's splits, pre-processing and cue words. The embeddings read the text as it is."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, train_test_split

from reviewer.host.folders import resource
from reviewer.model.progress import Progress, silent

SEED = 42
FOLDS = 5

Split = tuple[NDArray[np.intp], NDArray[np.intp]]  # the rows to train on, and those to test on
CUE_WORDS = ("may", "might", "could", "possibly", "fast", "quickly", "easy", "usually", "often", "user-friendly")
_CUE = re.compile(rf"\b(?:{'|'.join(CUE_WORDS).replace('-', '[- ]')})\b")


def eighty_twenty(labels: Sequence[bool], seed: int = SEED) -> Split:
    train, test = train_test_split(np.arange(len(labels)), test_size=0.2, stratify=labels, random_state=seed)
    return train, test


def five_folds(labels: Sequence[object], seed: int = SEED, groups: Sequence[int] | None = None) -> list[Split]:
    """The paper has no `groups`. With them, the rows of a group stay in one fold."""
    kind = StratifiedKFold if groups is None else StratifiedGroupKFold
    return list(kind(FOLDS, shuffle=True, random_state=seed).split(np.zeros(len(labels)), labels, groups))


def cues_in(text: str) -> list[str]:
    """The paper uses them for analysis only: they are neither features nor labels."""
    return list(dict.fromkeys(_CUE.findall(text.lower())))


def preprocess(texts: Sequence[str], english: Path, progress: Progress = silent) -> list[str]:
    """Small letters, no punctuation, no stop words, lemmas. The paper names no lemmatiser, so this is spaCy's."""
    import spacy
    from spacy.tokens import Doc

    lines = resource("classifier", "stop-words.txt").read_text("utf-8").splitlines()
    stop_words = {word for line in lines if not line.startswith("#") for word in line.split()}
    nlp = spacy.load(english, exclude=["parser", "ner", "senter"])
    cleaned: list[str] = []
    for doc in nlp.pipe(Doc(nlp.vocab, re.findall(r"[^\W_]+", text.lower())) for text in texts):
        progress(len(cleaned), len(texts))
        cleaned.append(" ".join(token.lemma_.lower() for token in doc if token.text not in stop_words))
    return cleaned
