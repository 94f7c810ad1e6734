"""Vectors for the meaning of texts and of their words: all-MiniLM-L6-v2 on ONNX Runtime."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent

Vectors = NDArray[np.float32]

DIMENSIONS = 384
MAX_TOKENS = 256  # the model was trained on no more; the rest of a text is not read
_BATCH_TOKENS = 512  # larger batches are no faster on a processor, and make Cancel slower
_DAMAGED = "The model in {} is damaged. Delete that folder, and run `reviewer models` to fetch it again."
_WORD = re.compile(r"[^\W_]+|\S")


@dataclass(frozen=True, slots=True)
class Embedded:
    vector: Vectors  # of the whole text, of length 1
    spans: list[tuple[int, int]]  # where each word or sign that was read stands in the text
    states: Vectors  # one row for each span: the word in this context


def open_session(path: Path, threads: int, if_damaged: str) -> Any:
    """`threads` of 0 leaves the choice to OMP_NUM_THREADS, or else takes half of the cores."""
    # ONNX Runtime reports to its maker unless this is set before it starts. The call below covers Windows.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as error:
        raise ReviewerError(f"ONNX Runtime does not start on this computer: {error}.") from error
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or _default_threads()
    options.log_severity_level = 4
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the library's errors share no narrower base
        raise ReviewerError(if_damaged) from error


class Transformer:
    """A BERT-like model in a folder that holds tokenizer.json and an ONNX file."""

    def __init__(self, folder: Path, file: str = "onnx/model.onnx", threads: int = 0) -> None:
        self._session = open_session(folder / file, threads, _DAMAGED.format(folder))
        from tokenizers import Tokenizer

        try:
            tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
            tokenizer.padding = tokenizer.truncation = None
            self.tokenizer = tokenizer.compile()
        except Exception as error:  # the library's errors share no narrower base
            raise ReviewerError(_DAMAGED.format(folder)) from error
        self._inputs = [entry.name for entry in self._session.get_inputs()]

    def token_ids(self, text: str) -> list[int]:
        """Without the marks of start and end. "[SEP]" in a user's text is only text."""
        text = text.encode("utf-8", "replace").decode()
        return self.tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids

    def count_tokens(self, text: str) -> int:
        return len(self.token_ids(text))

    def run(
        self,
        sequences: Sequence[Sequence[int]],
        type_ids: Sequence[Sequence[int]] | None = None,
        progress: Progress = silent,
    ) -> Iterator[tuple[int, list[Any]]]:
        """Yield each sequence's index and the model's outputs for it, shortest first.

        An output that has a value for each token may run on into padding.
        """
        done = 0
        for batch in _batches([len(sequence) for sequence in sequences]):
            progress(done, len(sequences))
            ids, mask, types = np.zeros((3, len(batch), len(sequences[batch[-1]])), np.int64)
            for place, index in enumerate(batch):
                length = len(sequences[index])
                ids[place, :length], mask[place, :length] = sequences[index], 1
                if type_ids is not None:
                    types[place, :length] = type_ids[index]
            given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": types}
            outputs = self._session.run(None, {name: given[name] for name in self._inputs})
            for place, index in enumerate(batch):
                yield index, [output[place] for output in outputs]
            done += len(batch)
        progress(done, len(sequences))


class Embedder(Transformer):
    """Made from the folder of `models.MINILM`."""

    def embed(self, texts: Sequence[str], progress: Progress = silent) -> Vectors:
        """One row of length 1 for each text, so a dot product is a cosine."""
        vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
        sequences = [self._framed(self.token_ids(text)) for text in texts]
        for index, outputs in self.run(sequences, progress=progress):
            vectors[index] = _pooled(outputs[0][: len(sequences[index])])
        return vectors

    def embed_words(self, texts: Sequence[str], progress: Progress = silent) -> list[Embedded]:
        """Each text's vector, and each word's. The tokenizer gives no offsets, so words go through it singly."""
        known: dict[str, list[int]] = {}
        sequences, spans, bounds = [], [], []
        for text in texts:
            ids: list[int] = []
            places, edges = [], [1]
            for match in _WORD.finditer(text):
                if (word := match[0]) not in known:
                    known[word] = self.token_ids(word)
                if len(ids) + len(known[word]) > MAX_TOKENS - 2:
                    break
                if known[word]:
                    ids += known[word]
                    places.append(match.span())
                    edges.append(len(ids) + 1)
            sequences.append(self._framed(ids))
            spans.append(places)
            bounds.append(edges)
        embedded = {}
        for index, outputs in self.run(sequences, progress=progress):
            states, cuts = outputs[0][: len(sequences[index])], bounds[index]
            words = states[cuts[:-1]]
            for number, (start, end) in enumerate(pairwise(cuts)):
                if end > start + 1:  # a word of several pieces
                    words[number] = states[start:end].sum(axis=0) / (end - start)
            embedded[index] = Embedded(_pooled(states), spans[index], words)
        return [embedded[index] for index in range(len(texts))]

    def _framed(self, ids: list[int]) -> list[int]:
        first, last = self.tokenizer.encode("").ids
        return [first, *ids[: MAX_TOKENS - 2], last]


def _pooled(states: Vectors) -> Vectors:
    mean: Vectors = states.mean(axis=0)
    return mean / np.linalg.norm(mean)


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Sequences of like length go together, so little of the work is padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def _default_threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() else max(1, min(4, (os.cpu_count() or 2) // 2))
