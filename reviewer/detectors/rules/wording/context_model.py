"""The fitted weights that judge a suspect word in its context."""

import functools
from dataclasses import dataclass

import msgspec

from reviewer.detectors.learning.logistic import LogisticModel
from reviewer.host.folders import resource

WEIGHTS_FILE = ("weights", "word-context.json")


@dataclass(frozen=True, slots=True)
class ContextWeights:
    about: str
    model: LogisticModel
    fitted_on: str  # the digests of the sentences, parted by spaces, so that no study scores the model on them


@functools.cache
def shipped_weights() -> ContextWeights:
    return msgspec.json.decode(resource(*WEIGHTS_FILE).read_bytes(), type=ContextWeights)
