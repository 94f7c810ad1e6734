"""How the cost of each export grows from 5,000 rows to 50,000. Exits 1 if any grows more than twelvefold, or if
the report on 5,000 rows takes more than twice the reviewed workbook's time.

    python -m tests.benchmarks.exporting [FORMAT ...]

Times are CPU seconds. Four small exports surround each large one, so that both meet the same load.
"""

import gc
import io
import sys
import tempfile
import time
from pathlib import Path

import openpyxl

from reviewer.formats.exports import FORMATS, write_report
from tests.formats.builders import at_random, entry, export, report, review_of, row

SMALL, LARGE, MOST, MOST_FOR_REPORT = 5_000, 50_000, 12, 2


def lines(count):
    text = "When valve {0} closes, the controller shall log up to {1} faults and restart pump {0} if practical."
    return [(f"P-{number}", text.format(number, number % 97)) for number in range(1, count + 1)]


def source(kind, count, folder):
    """A file name and bytes in the format that an annotated copy needs; CSV for the others."""
    if kind in ("DOCX", "REQIF"):
        path = folder / f"pump.{kind.lower()}"
        return path.name, export(report(*(entry(row(text, id)) for id, text in lines(count))), path).read_bytes()
    if kind == "XLSX":
        book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
        sheet = book.create_sheet("Pump")
        for line in [("ID", "Requirement"), *lines(count)]:
            sheet.append(line)
        book.save(data)
        return "pump.xlsx", data.getvalue()
    return "pump.csv", "".join(f"{id};{text}\n" for id, text in [("ID", "Requirement"), *lines(count)]).encode()


def seconds(review, kind, folder):
    gc.collect()
    start = time.process_time()
    write_report(review, folder / f"out{kind.suffix}", kind)
    return time.process_time() - start


def main(names):
    worst, costs = 0, {}
    print(f"{'format':12}{SMALL:>10,}{LARGE:>10,}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for kind in (each for each in FORMATS if each.name in names or not names):
            small, large = (
                review_of(*source(kind.copies.name if kind.copies else "", count, folder), at_random(1))
                for count in (SMALL, LARGE)
            )
            assert (len(small.rows), len(large.rows)) == (SMALL, LARGE)
            seconds(small, kind, folder)  # imports
            times = [seconds(review, kind, folder) for review in (small, small, large, small, small)]
            slow = times.pop(2)
            quick = sum(times) / len(times)
            worst, costs[kind.name] = max(worst, slow / quick), quick
            print(f"{kind.name:12}{quick:10.2f}{slow:10.2f}{slow / quick:8.1f}", flush=True)
    shares = {name: costs[name] / costs["xlsx"] for name in ("pdf", "html") if {name, "xlsx"} <= set(costs)}
    for name, share in shares.items():
        print(f"{name} takes {share:.2f} of the reviewed workbook's time")
    return int(worst > MOST or max(shares.values(), default=0) > MOST_FOR_REPORT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
