"""Writes the specification that the window opens, and checks what it exports. Run it with the build's own Python.

PYTHON workbook.py write SPECIFICATION.xlsx
PYTHON workbook.py expect EXPORT.xlsx DISMISSED
"""

import sys

import openpyxl

ROWS = [
    ("ID", "Requirement"),
    ("R-1", "The café gate shall open quickly, if possible."),
    ("R-2", "The pump shall deliver 12 litres per minute."),
    ("R-3", "The panel shall show the pressure, the flow, etc."),
    ("R-4", "The alarm should be user-friendly and sound as appropriate."),
    ("R-5", "The log shall keep TBD entries."),
]


def write(path):
    workbook = openpyxl.Workbook()
    for row in ROWS:
        workbook.active.append(row)
    workbook.save(path)


def expect(path, dismissed):
    rows = [row for sheet in openpyxl.load_workbook(path) for row in sheet.values]
    if missing := [text for _, text in ROWS if not any(text in row for row in rows)]:
        sys.exit(f"FAILED: the export lacks {missing!a}")
    if (found := sum("dismissed" in row for row in rows)) != int(dismissed):
        sys.exit(f"FAILED: the export has {found} dismissed findings, not {dismissed}")


if __name__ == "__main__":
    {"write": write, "expect": expect}[sys.argv[1]](*sys.argv[2:])
