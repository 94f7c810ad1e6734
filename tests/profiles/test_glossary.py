import io

import docx
import openpyxl
import pytest

from reviewer.model.errors import ReviewerError
from reviewer.model.specification import Source
from reviewer.profiles.glossary import merged, read_glossary

TERMS = {"light load": "Under 10% of the rating.", "UCM": "Unintended car movement."}


def saved(name, document):
    data = io.BytesIO()
    document.save(data)
    return Source(name, data.getvalue())


@pytest.mark.parametrize(
    "text",
    [
        "Term,Definition\n{0},{1}\n{2},{3}",
        "Our words\n\nNo.;Meaning;Word or acronym\n1;{1};{0}\n2;{3};{2}",
        "{0},{1}\n{2},{3}",
    ],
)
def test_a_sheet_is_a_glossary_with_or_without_headers(text):
    data = text.format(*(cell for entry in TERMS.items() for cell in entry)).encode()
    assert read_glossary(Source("words.csv", data)) == TERMS


def test_a_workbook_gives_only_its_glossary_sheet():
    book = openpyxl.Workbook()
    book.active.append(["ID", "Description"])
    book.active.append(["LIFT-1", "The car shall stop."])
    sheet = book.create_sheet("Glossary")
    for entry in TERMS.items():
        sheet.append(entry)
    assert read_glossary(saved("spec.xlsx", book)) == TERMS


@pytest.mark.parametrize("layout", ["table", "paragraphs", "headings"])
def test_a_specification_gives_its_definitions(layout):
    document = docx.Document()
    document.add_heading("Terms and definitions", 1)
    document.add_paragraph("These terms apply throughout this document.")
    table = document.add_table(0, 2) if layout == "table" else None
    for term, definition in TERMS.items():
        if table:
            cells = table.add_row().cells
            cells[0].text, cells[1].text = term, definition
        elif layout == "paragraphs":
            document.add_paragraph(f"{term}: {definition}")
        else:
            document.add_heading(term, 2)
            document.add_paragraph(definition)
    document.add_heading("Requirements", 1)
    document.add_paragraph("Doors: they open on arrival.")
    assert read_glossary(saved("spec.docx", document)) == TERMS


@pytest.mark.parametrize(
    "data", [b"ID,Text\nR1,The car shall stop.\nR2,The door shall open.", b"Title,Key,Owner,Text\nStop,A,Jo,It stops."]
)
def test_a_list_of_requirements_is_no_glossary(data):
    with pytest.raises(ReviewerError, match="No glossary was found in spec"):
        read_glossary(Source("spec.csv", data))


def test_a_term_with_its_acronym_is_two_terms():
    data = b"Term,Definition\nDoor zone (DZ),Near a landing"
    assert read_glossary(Source("words.csv", data)) == {"Door zone": "Near a landing", "DZ": "Near a landing"}


def test_an_import_never_overwrites_a_definition():
    assert merged({"UCM": "Ours.", "Pit": ""}, {"ucm": "Theirs.", "pit": "Below."}) == {"UCM": "Ours.", "Pit": "Below."}


@pytest.mark.parametrize("heading", ["", "Glossary\n========\n"])
@pytest.mark.parametrize("separator", [": ", " - ", " = "])
def test_each_line_of_a_text_file_is_an_entry_unless_it_wraps(heading, separator):
    text = f"{heading}pit{separator}the space below the\nlowest landing\nlanding{separator}a floor\n"
    expected = {"pit": "the space below the lowest landing", "landing": "a floor"}
    assert read_glossary(Source("words.txt", text.encode())) == expected


def test_a_list_of_terms_in_small_letters_is_no_wrapped_sentence():
    assert list(read_glossary(Source("words.txt", b"pit\nlanding\nlight load\n"))) == ["pit", "landing", "light load"]


def test_line_breaks_part_the_entries_of_one_word_paragraph():
    document = docx.Document()
    document.add_heading("Glossary", 1)
    document.add_paragraph("\n".join(f"{term}: {definition}" for term, definition in TERMS.items()))
    assert read_glossary(saved("spec.docx", document)) == TERMS


def test_definitions_without_their_terms_are_no_glossary():
    with pytest.raises(ReviewerError, match="No glossary was found"):
        read_glossary(Source("words.csv", b"Definition\nA floor\nThe space below\n"))


def test_a_specification_with_no_definitions_gives_no_names_or_contents():
    document = docx.Document()
    for line in ("Lift controls", "Prepared by Jo Smith", "Table of Contents", *["Owner: Jo"] * 6):
        document.add_paragraph(line)
    document.add_heading("Terms of payment", 1)
    document.add_paragraph("Deposit: ten per cent")
    for is_specification in (True, False):
        with pytest.raises(ReviewerError, match="No glossary was found"):
            read_glossary(saved("spec.docx", document), is_specification=is_specification)
