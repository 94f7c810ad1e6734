"""Fine-tunes the tagger: `python -m reviewer.evaluation.likelihood.tagger_fit CORPUS`.

It needs torch, transformers, onnx and onnx-ir. It also keeps each row's scores from a tagger that never saw its
document. The likelihood model is fitted to those, so it can be refitted without PyTorch.
"""

import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import onnx
import torch
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from torch.nn import functional
from transformers import BertModel

from reviewer.detectors.likelihood.tagger import (
    DEFECT,
    FIRST_KIND,
    KINDS,
    MAJOR,
    MODEL_FILE,
    WORDING,
    Tags,
    Window,
    WordPieces,
    tags_of,
)
from reviewer.evaluation.likelihood.data import Sample, Source, samples
from reviewer.evaluation.likelihood.out_of_fold import save_tags
from reviewer.host.folders import resource

BASE = "sentence-transformers/all-MiniLM-L6-v2"
_HELD_OUT = ({0}, {2}, {1, 3})  # the folds that each run leaves out; two at once save a third of the time
_EPOCHS = 4
_PUBLIC_SHARE = 0.4  # of the public sets, in each epoch
_RATE, _HEAD_RATE = 1.5e-4, 2e-3
_LANE, _LANES = 164, 4  # the pieces in a lane, and the lanes in a batch
_KIND_WEIGHT = 0.3
_PHRASE_WEIGHT = 3.0  # QuRE labels one word of a sentence
_UNMARKED_WEIGHT = 0.2  # FR-NFR marks only the main culprit of a row


class _Example(NamedTuple):
    """Tensors, with an entry for each piece."""

    pieces: Any
    capitals: Any
    places: Any
    targets: Any  # defect, major, wording
    weights: Any  # likewise
    kinds: Any


class Network(torch.nn.Module):  # type: ignore[misc, unused-ignore]  # PyTorch is not installed with the product
    def __init__(self) -> None:
        super().__init__()
        self.body = BertModel.from_pretrained(
            BASE, add_pooling_layer=False, attention_probs_dropout_prob=0.0, attn_implementation="eager"
        )
        self.body.embeddings.word_embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(self.body.config.hidden_size, FIRST_KIND + len(KINDS))
        with torch.no_grad():
            types = self.body.embeddings.token_type_embeddings.weight  # reused to tell of capitals
            types[1] = types[0]
            self.head.bias[:FIRST_KIND] = -3

    def forward(self, pieces: Any, capitals: Any, places: Any = None, mask: Any = None) -> Any:
        states = self.body.embeddings(input_ids=pieces, token_type_ids=capitals, position_ids=places)
        for layer in self.body.encoder.layer:
            states = layer(states, mask)
        return self.head(states)


def _example(sample: Sample, window: Window) -> _Example:
    """The first piece stands for the whole row."""
    size, is_public = len(window.pieces), sample.source in (Source.QURE, Source.FR_NFR)
    targets, weights, kinds = (
        torch.zeros(size, FIRST_KIND),
        torch.zeros(size, FIRST_KIND),
        torch.zeros(size, len(KINDS)),
    )
    heads = [WORDING] if is_public else [DEFECT, MAJOR]

    def pieces_in(start: int, end: int) -> list[int]:
        return [
            first for first, span in zip(window.firsts, window.spans, strict=True) if span[0] < end and start < span[1]
        ]

    for head in heads:
        if sample.phrase:
            weights[pieces_in(*sample.phrase), head] = _PHRASE_WEIGHT
        else:
            weights[window.firsts, head] = _UNMARKED_WEIGHT if is_public and sample.defects else 1.0
            weights[0, head] = 1.0
    for defect in sample.defects:
        marked = pieces_in(defect.start, defect.end)
        if defect.kind == "conflict":  # one row cannot show it
            weights[marked] = 0
        elif marked:
            targets[[0, *marked], heads[0]] = 1
            if defect.severity == "major":
                targets[[0, *marked], MAJOR] = 1
            if not is_public:
                kinds[marked, KINDS.index(defect.kind)] = 1
            for head in () if sample.phrase else heads:  # a long culprit is still one defect
                weights[marked, head] = 2 / len(marked) ** 0.5
    return _Example(
        torch.tensor(window.pieces), torch.tensor(window.capitals), torch.arange(size), targets, weights, kinds
    )


def _batches(examples: Sequence[_Example]) -> Iterator[list[Any]]:
    """Several rows share a lane and cannot see each other. A processor is twice as quick on batches of one shape."""
    lanes: list[list[_Example]] = []
    for example in examples:
        room = _LANE - len(example.pieces)
        lane = next((lane for lane in lanes[-12:] if sum(len(each.pieces) for each in lane) <= room), [])
        if not lane:
            lanes.append(lane)
        lane.append(example)
    for first in range(0, len(lanes), _LANES):
        yield [_joined(lanes[first : first + _LANES], field) for field in range(len(_Example._fields))]


def _joined(lanes: Sequence[Sequence[_Example]], field: int) -> Any:
    joined = [torch.cat([example[field] for example in lane]) for lane in lanes]
    return torch.stack([torch.cat([lane, lane.new_zeros(_LANE - len(lane), *lane.shape[1:])]) for lane in joined])


def _loss(network: Network, batch: list[Any]) -> Any:
    pieces, capitals, places, targets, weights, kinds = batch
    rows = (places == 0).cumsum(1)
    mask = torch.where(rows[:, None, :, None] == rows[:, None, None, :], 0.0, -1e4)
    with torch.autocast("cpu", torch.bfloat16):
        scores = network(pieces, capitals, places, mask.bfloat16()).float()
    loss = functional.binary_cross_entropy_with_logits(scores[..., :FIRST_KIND], targets, weights, reduction="sum")
    return (loss - _KIND_WEIGHT * (kinds * scores[..., FIRST_KIND:].log_softmax(-1)).sum()) / pieces.numel()


def train(given: Sequence[Sample], splitter: WordPieces) -> Any:
    torch.manual_seed(0)
    shuffler, network = random.Random(0), Network().train()
    own: list[_Example] = []
    public: list[_Example] = []
    for sample in (sample for sample in given if not sample.is_copy):
        examples = public if sample.source in (Source.QURE, Source.FR_NFR) else own
        examples += [_example(sample, window) for window in splitter.windows(sample.text)]
    shuffler.shuffle(public)
    share, batches = int(len(public) * _PUBLIC_SHARE), list[list[Any]]()
    for epoch in range(_EPOCHS):
        examples = own + (public * _EPOCHS)[epoch * share : (epoch + 1) * share]
        batches += _batches(shuffler.sample(examples, len(examples)))
    groups = [{"params": network.body.parameters()}, {"params": network.head.parameters(), "lr": _HEAD_RATE}]
    optimiser = torch.optim.AdamW(groups, _RATE, fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / steps * 15, 1 - step / steps))
    for batch in batches:
        _loss(network, batch).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    return network.eval()


def tag(network: Network, texts: Sequence[str], splitter: WordPieces) -> dict[str, Tags]:
    tagged = {}
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        for text in texts:
            windows = list(splitter.windows(text))
            given = ((torch.tensor([window.pieces]), torch.tensor([window.capitals])) for window in windows)
            tagged[text] = tags_of(windows, [network(*each)[0].tolist() for each in given])
    return tagged


def averaged(networks: Sequence[Network]) -> Any:
    """They all start from the same weights, so their mean is a network too, and it has learnt from every row."""
    states, mean = [network.state_dict() for network in networks], Network().eval()
    mean.load_state_dict({name: torch.stack([state[name] for state in states]).mean(0) for name in states[0]})
    return mean


def export(network: Network, vocabulary: Sequence[str], path: Path) -> None:
    given = torch.ones(1, 8, dtype=torch.long)
    with tempfile.TemporaryDirectory() as folder:
        full, names = Path(folder) / "full.onnx", ["pieces", "capitals"]
        axes = {name: {1: "length"} for name in names}
        torch.onnx.export(network, (given, given), full, input_names=names, dynamic_axes=axes, dynamo=False)
        quantize_dynamic(full, path, op_types_to_quantize=["Gather"])
    # In blocks, which is four times as exact as one scale for a whole layer.
    layers = MatMulNBitsQuantizer(onnx.load(path), bits=8, block_size=128, is_symmetric=True, accuracy_level=4)
    layers.process()
    model = layers.model.model
    onnx.helper.set_model_props(model, {"vocabulary": "\n".join(vocabulary), "base": f"{BASE}, Apache-2.0"})
    onnx.save(model, path)


def base_vocabulary() -> list[str]:
    return Path(hf_hub_download(BASE, "vocab.txt")).read_text("utf-8").removesuffix("\n").split("\n")


def refit(corpus: Path) -> None:
    given, vocabulary = samples(corpus), base_vocabulary()
    splitter = WordPieces(vocabulary)
    tagged: dict[str, Tags] = {}
    folds = {sample.text: sample.fold for sample in reversed(given)}  # an inspected row's, if it is in a public set too
    networks = [train([sample for sample in given if sample.fold not in held], splitter) for held in _HELD_OUT]
    for held, network in zip(_HELD_OUT, networks, strict=True):
        tagged |= tag(network, [text for text in folds if folds[text] in held], splitter)
    save_tags(tagged)
    export(averaged(networks), vocabulary, resource(*MODEL_FILE))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    refit(Path(sys.argv[1]))
