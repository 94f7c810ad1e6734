"""Specifications of any size for the benchmarks, made from the corpus's real sentences."""

import csv
import os
import random
import sys
from pathlib import Path

_ROWS_A_SECTION = 40


def real_sentences():
    corpus = Path(os.environ.get("REVIEWER_CORPUS") or Path(__file__).resolve().parents[3] / "shared" / "corpus")
    if not corpus.is_dir():
        sys.exit("This benchmark needs the corpus. Name its folder in REVIEWER_CORPUS.")
    texts = []
    for name in ("fr-nfr.csv", "qure.csv"):
        with (corpus / "labelled" / name).open(encoding="utf-8", newline="") as file:
            texts += [" ".join(line["text"].split()) for line in csv.DictReader(file)]
    texts = list(dict.fromkeys(texts))
    random.Random(0).shuffle(texts)
    return texts


def distinct_sentences(count):
    """The real ones first, then the start of one joined to the end of another at a word that both have."""
    real, chance = real_sentences(), random.Random(1)
    found = dict.fromkeys(real[:count])
    while len(found) < count:
        first, second = (chance.choice(real).split() for _ in range(2))
        if shared := sorted(set(first[2:-2]) & set(second[2:-2])):
            joint = chance.choice(shared)
            found[" ".join(first[: first.index(joint, 2)] + second[second.index(joint, 2) :])] = None
    return list(found)


def write_specification(path, count):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("ID", "Section", "Requirement"))
        for number, text in enumerate(distinct_sentences(count)):
            writer.writerow((f"REQ-{number + 1}", f"{number // _ROWS_A_SECTION + 1} Functions", text))
    return path
