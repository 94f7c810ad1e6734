"""Tells whether the author changed the new Word document that we wrote.

Read as a specification it may come apart differently from the source, so its paragraphs are compared whole.
"""

from dataclasses import dataclass

from reviewer.formats.detection import Format, format_of
from reviewer.formats.reading.blocks import Paragraph
from reviewer.formats.reading.limits import Meter
from reviewer.formats.writing.labels import PRODUCT
from reviewer.formats.writing.summary import LIMITED_TO, PRODUCED_BY, SOURCE
from reviewer.model.progress import silent
from reviewer.model.row import Row
from reviewer.model.specification import Specification
from reviewer.review.state import ReviewState


@dataclass(slots=True)
class _Stated:
    """A requirement as it stands in the document."""

    heading: str
    line: str  # the id and the text
    rationale: str = ""

    def shows(self, row: Row) -> bool:
        reasons = {_spaced(f"Rationale: {text}") if text else "" for text in (row.rationale, row.imported.rationale)}
        section = _spaced(row.imported.section)
        return (
            self.line in _lines_of(row)
            and self.rationale in reasons
            and (not section or f": {self.heading}".endswith(f": {section}"))  # a document's name may come first
        )


def is_as_exported(read: Specification, state: ReviewState) -> bool:
    is_ours = any(passage.text.startswith(f"{PRODUCED_BY}: {PRODUCT}") for passage in read.passages)
    if not is_ours or format_of(read.source) is not Format.DOCX:
        return False
    blocks = Format.DOCX.walk(read.source.data, Meter(silent)).blocks
    if not all(isinstance(block, Paragraph) for block in blocks):
        return False
    paragraphs = [block for block in blocks if isinstance(block, Paragraph) and not block.aside]
    stated = _stated_in(paragraphs)
    if stated is None:
        return False
    expected = _expected([paragraph.text.value for paragraph in paragraphs if paragraph.style == "Subtitle"], state)
    lines = {one.line for one in stated}
    # Each search goes on where the last one ended, so the order must be the project's.
    remaining = iter(sorted(state.rows.values(), key=lambda row: row.position))
    return all(any(map(one.shows, remaining)) for one in stated) and all(_lines_of(row) & lines for row in expected)


def _expected(facts: list[str], state: ReviewState) -> list[Row]:
    """The rows that the document must still hold, by what it says of itself. Which ones a filter kept is not known."""
    if any(fact.startswith(f"{LIMITED_TO}: ") for fact in facts):
        return []
    sources = {fact.rpartition(", ")[0] for fact in facts}  # less the revision
    named = {key for key, document in state.documents.items() if f"{SOURCE}: {document.name}" in sources}
    return [row for row in state.live_rows() if row.document in named or not named]


def _stated_in(paragraphs: list[Paragraph]) -> list[_Stated] | None:
    """None when a paragraph was typed in."""
    stated: list[_Stated] = []
    heading = ""
    for paragraph in paragraphs:
        text = _spaced(paragraph.text.value)
        if paragraph.style == "Heading 1":
            heading = text
        elif paragraph.style == "Requirement":
            stated.append(_Stated(heading, text))
        elif paragraph.style == "Rationale" and stated and not stated[-1].rationale:
            stated[-1].rationale = text
        elif stated or paragraph.style not in ("Title", "Subtitle"):
            return None
    return stated


def _lines_of(row: Row) -> set[str]:
    """Before and after the analyst's tracked changes."""
    return {_spaced(f"{row.id}\t{text}") for text in (row.text, row.imported.text)}


def _spaced(text: str) -> str:
    """Only spacing is ignored: "mW" changed to "MW" is a revision."""
    return " ".join(text.split())
