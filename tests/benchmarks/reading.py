"""Measures the readers: growth with size, speed beside openpyxl, refusals, and real documents read right.

Usage: python -m tests.benchmarks.reading [growth] [workbook] [limits] [--corpus FOLDER] [--lists FOLDER]
Times are CPU seconds, each the better of two runs. Exits 1 when a target is missed.
"""

import argparse
import io
import json
import multiprocessing
import re
import sys
import time
import zipfile
from pathlib import Path
from statistics import mean

import openpyxl

from reviewer.extraction import read_file
from reviewer.model.errors import ReviewerError
from tests.extraction import builders as b

HEADER = ["ID", "Requirement", "Priority", "Owner", "Verification"]


def rows(count):
    text = "When sensor {0} reports a fault, the controller shall shut valve {0} within {1} ms and log the event."
    return [HEADER, *([f"REQ-{n:06}", text.format(n, n % 900), "High", f"Team {n % 7}", "Test"] for n in range(count))]


def pdf(grid):
    lines = [f"{cells[0]} {cells[1]}" for cells in grid[1:]]
    pages = (lines[start : start + 25] for start in range(0, len(lines), 25))
    return b.pdf(*("".join(b.at(30, 150 + 20 * n, line, 9) for n, line in enumerate(page)) for page in pages))


def markdown(grid):
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [grid[0], ["-"] * len(HEADER), *grid[1:]]).encode()


FORMATS = {
    "table.docx": lambda grid: b.docx(b.table(*grid)),
    "paragraphs.docx": lambda grid: b.docx(*(b.p(cells[1], number=(b.OUTLINE, 1)) for cells in grid[1:])),
    "forms.docx": lambda grid: b.docx(*(b.table(*zip(HEADER, cells, strict=True)) for cells in grid[1:])),
    "a.xlsx": b.xlsx,
    "a.xls": b.xls,
    "a.ods": b.ods,
    "a.csv": b.delimited,
    "a.reqif": lambda grid: b.reqif([(1, "T", dict(zip(HEADER, cells, strict=True))) for cells in grid[1:]]),
    "a.pdf": pdf,
    "a.md": markdown,
    "a.html": lambda grid: ("<html><table>" + "".join("<tr><td>" + "<td>".join(cells) for cells in grid)).encode(),
    "a.txt": lambda grid: "\n".join(f"{cells[0]} {cells[1]}" for cells in grid[1:]).encode(),
}


def seconds(*jobs, runs=2):
    """The jobs take turns, so that a busy machine slows them alike."""
    times = [[] for _ in jobs]
    for _ in range(runs):
        for job, taken in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            taken.append(time.process_time() - start)
    return [min(taken) for taken in times]


def reading(name, data, count, times=1):
    def job():
        for _ in range(times):
            if (found := len(b.read(data, name).requirements)) != count:
                sys.exit(f"{name}: {found} requirements, not {count}")

    return job


def growth():
    met = True
    for name, build in FORMATS.items():
        # The small file is read ten times, so that both timings are equally exposed to noise.
        small, large = seconds(reading(name, build(rows(1000)), 1000, 10), reading(name, build(rows(10_000)), 10_000))
        print(f"{name:16} 1,000 rows {small / 10:.2f} s, 10,000 rows {large:.2f} s: {10 * large / small:.1f} times")
        met &= 10 * large / small <= 12
    return met


def workbook():
    data = b.xlsx(rows(50_000))

    def bare():
        for _ in openpyxl.load_workbook(io.BytesIO(data), read_only=True).active.iter_rows(values_only=True):
            pass

    theirs, ours = seconds(bare, reading("a.xlsx", data, 50_000))
    print(f"50,000 rows: openpyxl {theirs:.2f} s, import {ours:.2f} s: {ours / theirs:.2f} times")
    return ours / theirs <= 1.5


def inflated(data, member, before, filler, megabytes):
    """A small archive whose member unpacks to that size."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in b.unzipped(data).items():
            head, found, tail = content.partition(before) if name == member else (content, b"", b"")
            with archive.open(name, "w") as file:
                file.write(head)
                for _ in range(megabytes if found else 0):
                    file.write(filler * (2**20 // len(filler)))
                file.write(found + tail)
    return buffer.getvalue()


def refusal(name, data):
    start = time.process_time()
    try:
        b.read(data, name)
    except ReviewerError as error:
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024  # Linux only
        return time.process_time() - start, peak, str(error)
    sys.exit(f"{name} was not refused")


def limits():
    word, sheet = (b.docx(b.p("x")), "word/document.xml"), (b.xlsx([["x"]]), "xl/worksheets/sheet1.xml")
    shall = b"<w:p><w:r><w:t>It shall open.</w:t></w:r></w:p>"
    files = {
        "unpacked.docx": lambda: inflated(*word, b"</w:body>", b" ", 1100),
        "one-paragraph.docx": lambda: inflated(*word, b"</w:p>", b"<w:r/>", 900),
        "paragraphs.docx": lambda: inflated(*word, b"</w:body>", shall, 900),
        "empty-rows.xlsx": lambda: inflated(*sheet, b"</sheetData>", b"<row/>", 900),
        "rows.xlsx": lambda: b.xlsx([cells[:2] for cells in rows(200_001)]),
        "rows.csv": lambda: b.delimited(rows(200_001)),
        "commas.csv": lambda: b"a,b\n" * 9 + b"," * 90_000_000,
        "lines.txt": lambda: b"It shall open.\n" * 200_001,
        "rows.md": lambda: markdown(rows(200_001)),
    }
    met = True
    for name, build in files.items():
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            taken, peak, message = pool.apply(refusal, (name, build()))
        print(f"{taken:4.1f} s {peak:4.0f} MB  {message}")
        met &= peak < 1024
    return met


def faults(found, expected):
    """What is wrong with the (id, text) pairs, going by a document's entry in the manifest."""

    def holders(words):
        squeezed = "".join(words.split())
        return [name.rstrip(".)") for name, text in found if squeezed in re.sub(r"[\s*`]", "", text)]

    least, most = expected["accept"]
    wrong = [] if least <= len(found) <= most else [f"{len(found)} requirements"]
    for sample in expected["samples"]:
        names = holders(sample["text_contains"])
        if not names or (sample["id"] and sample["id"].rstrip(".)") not in names):
            wrong.append(f"missed {sample['id']}")
    return wrong + [f"took {words!r}" for words in expected["not_requirements"] if holders(words)]


def accuracy(folder):
    """The baseline takes every passage that says "shall" or "must", and is given our ids for free."""
    manifest = json.loads((folder / "manifest.json").read_text("utf-8"))
    ours = baseline = 0
    for expected in manifest:
        found = read_file(folder / expected["file"])
        ours += not faults(b.rows_of(found), expected)
        obliging = [(p.id, p.text) for p in found.passages if re.search(r"\b(shall|must)\b", p.text, re.I)]
        baseline += not faults(obliging, expected)
    print(f"{ours} of {len(manifest)} documents read right; the baseline reads {baseline}")
    return ours == len(manifest)


def scores(found, expected):
    """Recall, precision and the share of right ids. A row is a listed one if it holds that one's first 40 letters."""

    def letters(text):
        return re.sub(r"[\W_]", "", text).lower()

    rows, hits, named, right = [(name.strip(" []."), letters(text)) for name, text in found], 0, 0, 0
    for wanted in expected["requirements"]:
        name = (wanted["id"] or "").strip(" [].")
        if holders := [row for row in rows if letters(wanted["starts"])[:40] in row[1]]:
            rows.remove(row := max(holders, key=lambda row: row[0] == name))
            hits, named, right = hits + 1, named + bool(name), right + (row[0] == name)
    optional = [opening for text in expected["optional"] if (opening := letters(text)[:40])]
    extra = sum(not any(opening in text[:85] for opening in optional) for _, text in rows)
    return hits / len(expected["requirements"]), hits / max(hits + extra, 1), right / named if named else 1


def against_lists(folder):
    """A document is read right when all three scores reach 0.95."""
    table = []
    for expected in json.loads((folder / "requirements.json").read_text("utf-8")):
        found = read_file(folder / expected["file"])
        table.append(scores(b.rows_of(found), expected))
        print(expected["file"], *(f"{score:.2f}" for score in table[-1]), *(one.kind for one in found.layout.doubts))
    right = sum(min(line) >= 0.95 for line in table)
    print("recall {:.3f}, precision {:.3f}, ids {:.3f};".format(*map(mean, zip(*table, strict=True))), right, "right")
    return right >= 0.85 * len(table)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (growth, workbook, limits)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--corpus", type=Path, help="a folder of documents with their manifest.json")
    parser.add_argument("--lists", type=Path, help="a folder of documents with their requirements.json")
    arguments = parser.parse_args()
    results = [accuracy(arguments.corpus)] if arguments.corpus else []
    results += [against_lists(arguments.lists)] if arguments.lists else []
    results += [parts[name]() for name in arguments.parts or ([] if results else parts)]
    sys.exit(not all(results))
