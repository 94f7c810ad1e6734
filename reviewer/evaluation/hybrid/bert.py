"""The paper's baseline: BERT, fine-tuned.

transformers needs an older tokenizers than the product does. So this file imports nothing of ours, and runs as a script
in an environment of its own: a job comes in as JSON, and lines of JSON go out.
"""

import json
import math
import os
import random
import sys
from collections.abc import Sequence
from typing import Any

# The paper gives no settings. These are within the range that BERT's authors advise.
_EPOCHS = 3
_BATCH = 16
_RATE = 3e-5
_MAX_TOKENS = 96
_BATCHES_SORTED_TOGETHER = 8  # rows of like length share a batch, which halves the padding
SETTINGS = f"{_EPOCHS} epochs, batches of {_BATCH}, AdamW at {_RATE} with warm-up, {_MAX_TOKENS} tokens"


def fine_tuned(name: str, texts: Sequence[str], labels: Sequence[bool], asked: Sequence[str], seed: int) -> list[float]:
    """Fine-tune the hub model or folder `name` on `texts`, and return its probability for each of `asked`."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import torch
    import transformers

    torch.manual_seed(seed)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name, num_labels=2)
    is_fast_in_bfloat16 = torch.backends.cpu.get_cpu_capability() == "AVX512"

    def logits(batch: Sequence[str]) -> Any:
        inputs = tokenizer(list(batch), padding=True, truncation=True, max_length=_MAX_TOKENS, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16, enabled=is_fast_in_bfloat16):
            return model(**inputs).logits.float()

    steps = _EPOCHS * math.ceil(len(texts) / _BATCH)
    optimiser = torch.optim.AdamW(model.parameters(), lr=_RATE, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, steps // 10, steps)
    # SMOTE cannot make texts, so the rarer class weighs more instead.
    weights = torch.tensor([len(labels) / (2 * list(labels).count(label)) for label in (False, True)])
    chance = random.Random(seed)
    model.train()
    for step, batch in enumerate(batch for _ in range(_EPOCHS) for batch in _batches(texts, chance)):
        print(json.dumps({"progress": [step, steps]}), flush=True)
        wanted = torch.tensor([int(labels[index]) for index in batch])
        torch.nn.functional.cross_entropy(logits([texts[index] for index in batch]), wanted, weights).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    model.eval()
    with torch.no_grad():
        parts = [logits(asked[start : start + _BATCH]).softmax(1)[:, 1] for start in range(0, len(asked), _BATCH)]
    return [float(value) for value in torch.cat(parts)]


def _batches(texts: Sequence[str], chance: random.Random) -> list[list[int]]:
    order = chance.sample(range(len(texts)), len(texts))
    size = _BATCH * _BATCHES_SORTED_TOGETHER
    for start in range(0, len(order), size):
        order[start : start + size] = sorted(order[start : start + size], key=lambda index: len(texts[index]))
    batches = [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
    return chance.sample(batches, len(batches))


if __name__ == "__main__":
    print(json.dumps({"probabilities": fine_tuned(**json.load(sys.stdin))}))
