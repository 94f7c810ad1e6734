"""What Word shows in a paragraph without storing it as text: pictures, embedded objects, diagrams and form fields."""

import re
from collections.abc import Iterator

from reviewer.formats.reading.formatting import CHECK_BOXES, EMPTY_FIELD, EQUATION, OBJECT, PICTURE_SIGN
from reviewer.formats.reading.safe_xml import Element, local_name, whole_number
from reviewer.formats.reading.symbols import symbol
from reviewer.formats.word.elements import attribute, is_on, setting

_SYMBOL_FIELD = re.compile(r'SYMBOL +(0x[0-9A-F]{1,4}|\d{1,4})(?:.*\\f +"?(\w+))?', re.I)


def related_id(element: Element, name: str) -> str:
    return next((str(value) for key, value in element.items() if str(key).endswith("}" + name)), "")


def program_of(drawing: Element) -> str:
    """The program that made an embedded object, such as "Equation.DSMT4" for MathType."""
    return next((each.get("ProgID", "") for each in drawing.iter("{*}OLEObject")), "")


def marker_for(drawing: Element) -> str:
    """What stands in the sentence for a drawing without a text box. One that floats is no part of the sentence."""
    if local_name(drawing) == "AlternateContent" and (emoji := drawing.findtext("{*}Fallback/{*}t")):
        return emoji
    if re.match("Equation|.*Math", program := program_of(drawing)):
        return EQUATION
    floats = drawing.find(".//{*}anchor") is not None or any(
        "position:absolute" in shape.get("style", "") for shape in drawing
    )
    return "" if floats else OBJECT if holds_text(program) else PICTURE_SIGN


def holds_text(program: str) -> bool:
    return program.startswith(("Excel.Sheet", "Word.Document"))


def diagram_lines(data: Element | None) -> Iterator[str]:
    """The paragraphs of a SmartArt diagram."""
    for paragraph in () if data is None else data.iterfind(".//{*}pt/{*}t/{*}p"):
        parts = paragraph.iter("{*}t", "{*}br")
        if line := "".join("\n" if local_name(part) == "br" else part.text or "" for part in parts).strip():
            yield line


def computed_result(instruction: str, form: Element | None) -> str:
    """What a field shows that has no result in the file. `form` holds the settings of a form field."""
    name, _, rest = instruction.strip().partition(" ")
    if form is not None and (choices := form.find("{*}ddList")) is not None:
        entries = dict(enumerate(map(attribute, choices.iterchildren("{*}listEntry"))))
        return entries.get(whole_number(setting(choices, "result") or setting(choices, "default"))) or EMPTY_FIELD
    if form is not None and (box := form.find("{*}checkBox")) is not None:
        state = box.find("{*}checked")
        return CHECK_BOXES[is_on(box.find("{*}default") if state is None else state)]
    if form is not None:
        return setting(form.find("{*}textInput"), "default") or EMPTY_FIELD
    if found := _SYMBOL_FIELD.match(instruction.strip()):
        return symbol(int(found[1], 16 if "x" in found[1].lower() else 10), found[2] or "")
    return {"EQ": EQUATION, "MACROBUTTON": rest.strip().partition(" ")[2]}.get(name.upper(), "")
