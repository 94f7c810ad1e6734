"""Scores how well a sentence answers a question: a cross-encoder of six BERT layers, run in NumPy.

It reads only a few short sentences for each question, so its publisher's own weights are quick enough as they are.
"""

import functools
from pathlib import Path

import numpy as np

from reviewer.detectors.pragmatic.knowledge.index import Vectors
from reviewer.model.errors import ReviewerError

_LAYERS, _HEADS = 6, 12
_MOST_TOKENS = 96  # of the question, and of the sentence


class Reranker:
    """Made from the folder of `models.RERANKER`."""

    def __init__(self, folder: Path) -> None:
        from safetensors.numpy import load_file
        from tokenizers import Tokenizer

        try:
            tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer = tokenizer.compile()
            self._weights: dict[str, Vectors] = load_file(folder / "model.safetensors")
        except Exception as error:  # neither library's errors share a narrower base
            raise ReviewerError(f"The model in {folder} is damaged. Delete that folder to fetch it again.") from error
        self.score = functools.lru_cache(maxsize=4096)(self._score)

    def _score(self, question: str, sentence: str) -> float:
        """A logit: about 10 for an answer, and about -10 for a sentence on something else."""
        opening, closing = self._tokenizer.encode("").ids
        first, second = [opening, *self._ids(question), closing], [*self._ids(sentence), closing]
        states = (
            self._weights["bert.embeddings.word_embeddings.weight"][first + second]
            + self._weights["bert.embeddings.token_type_embeddings.weight"][[0] * len(first) + [1] * len(second)]
            + self._weights["bert.embeddings.position_embeddings.weight"][: len(first) + len(second)]
        )
        states = self._normalised("bert.embeddings", states)
        for number in range(_LAYERS):
            states = self._layer(f"bert.encoder.layer.{number}", states)
        return float(self._dense("classifier", np.tanh(self._dense("bert.pooler.dense", states[0])))[0])

    def _ids(self, text: str) -> list[int]:
        text = text.encode("utf-8", "replace").decode()
        return self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids[:_MOST_TOKENS]

    def _layer(self, name: str, states: Vectors) -> Vectors:
        queries, keys, values = (
            self._dense(f"{name}.attention.self.{part}", states).reshape(len(states), _HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = queries @ keys.swapaxes(1, 2) / queries.shape[2] ** 0.5
        attention = np.exp(scores - scores.max(axis=2, keepdims=True))
        attended = (attention / attention.sum(axis=2, keepdims=True) @ values).swapaxes(0, 1).reshape(states.shape)
        attended = self._dense(f"{name}.attention.output.dense", attended)
        states = self._normalised(f"{name}.attention.output", states + attended)
        wide = self._dense(f"{name}.intermediate.dense", states)
        activated = wide * (1 + np.tanh(0.7978846 * wide * (1 + 0.044715 * wide * wide))) / 2  # GELU
        return self._normalised(f"{name}.output", states + self._dense(f"{name}.output.dense", activated))

    def _dense(self, name: str, states: Vectors) -> Vectors:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalised(self, name: str, states: Vectors) -> Vectors:
        centred = states - states.mean(axis=1, keepdims=True)
        scaled: Vectors = centred / np.sqrt(centred.var(axis=1, keepdims=True) + 1e-12)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]
