"""Times the rules across requirements, which rerun after every edit: `python tests/benchmarks/across.py [ROWS]`.

The rows are parsed first, which takes some minutes and is not timed. Exits with 1 if ten times the rows cost more than
twenty times the time (comparing all pairs would cost a hundred), or if a planted conflict is missed.
"""

import random
import sys
import time
import tracemalloc

from reviewer.detectors.rules.engine import check_document, check_rows
from reviewer.language.models import ENGLISH, ensure_model
from reviewer.language.parser import load_parser
from reviewer.language.phrases import word_set
from reviewer.model.checks import DocumentInput, DocumentRow, RowInput
from reviewer.model.profile import Profile

THINGS = sorted(word_set("pump valve door lamp motor sensor panel brake heater fan relay gauge filter tank hoist belt"))
PLACES = sorted(word_set("inlet outlet cabin roof boiler garage deck cellar hangar tunnel kitchen quay"))
FACTS = sorted(word_set("pressure voltage position speed level torque humidity load status temperature"))
VERBS = sorted(word_set("report measure log compare publish sample encrypt archive"))
PLANTED_EVERY = 500  # rows


def varied(chance, number):
    def name():
        return f"{chance.choice(PLACES)} {chance.choice(THINGS)}"

    return f"The {name()} shall {chance.choice(VERBS)} the {chance.choice(FACTS)} of the {name()} within 5 s."


def alike(chance, number):
    """Every row is one word from every other."""
    return f"Sensor {number} shall report its pressure within 5 s."


def texts_of(shape, count):
    """Distinct rows, and the places of the pairs that were made to conflict."""
    chance, found = random.Random(1), {}
    while len(found) < count:
        found[shape(chance, len(found))] = None
    texts = list(found)
    planted = [(place, place + PLANTED_EVERY // 2) for place in range(0, count - PLANTED_EVERY + 1, PLANTED_EVERY)]
    for first, second in planted:
        texts[second] = texts[first].replace("5 s", "9 s")
    return texts, planted


def checked_rows(texts, parser):
    results = check_rows([RowInput(text) for text in texts], Profile(), parser)
    return tuple(
        DocumentRow(str(place), f"REQ-{place}", text, result=result)
        for place, (text, result) in enumerate(zip(texts, results, strict=True))
    )


def seconds(rows):
    start = time.process_time()
    check_document(DocumentInput(rows), Profile())
    return time.process_time() - start


def report(name, rows, planted):
    small, large = (min(seconds(part) for _ in range(2)) for part in (rows[: len(rows) // 10], rows))
    tracemalloc.start()
    result = check_document(DocumentInput(rows), Profile())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    found = sum(any(f.partner == str(b) for f in result.findings.get(str(a), ())) for a, b in planted)
    print(
        f"{name}: {len(rows):,} rows in {large:.1f} s of CPU ({large / small:.0f} times a tenth of them), "
        f"{peak / 2**20:.0f} MB; {found} of {len(planted)} planted conflicts; {len(result.findings):,} rows flagged"
    )
    return large <= 20 * small and found == len(planted) and not result.failed


def main(count=50_000):
    parser = load_parser(ensure_model(ENGLISH))
    met = True
    for shape in (varied, alike):
        texts, planted = texts_of(shape, count)
        met &= report(shape.__name__, checked_rows(texts, parser), planted)
    return int(not met)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
