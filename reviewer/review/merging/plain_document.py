"""Tells whether the author changed the new Word document that we wrote for a source in another format.

Read as a specification it may come apart differently from that source, so its paragraphs are compared whole.
"""

from reviewer.model.progress import silent
from reviewer.model.row import Document
from reviewer.model.specification import Specification
from reviewer.readers.blocks import Paragraph
from reviewer.readers.formats import Format
from reviewer.readers.limits import Meter
from reviewer.review.merging.similarity import plain
from reviewer.review.state import ReviewState
from reviewer.writers.labels import PRODUCT
from reviewer.writers.summary import LIMITED_TO, PRODUCED_BY

_STYLES = ("Title", "Subtitle", "Heading 1", "Requirement", "Rationale")  # what has another was typed in


def is_as_exported(read: Specification, state: ReviewState, document: Document) -> bool:
    """`read` is a Word file that came back."""
    if not any(passage.text.startswith(f"{PRODUCED_BY}: {PRODUCT}") for passage in read.passages):
        return False
    blocks = Format.DOCX.walk(read.source.data, Meter(silent)).blocks
    paragraphs = [block for block in blocks if isinstance(block, Paragraph) and not block.aside]
    stated = (paragraph.text.value.split("\t", 1)[-1] for paragraph in paragraphs if paragraph.style == "Requirement")
    texts = set(map(plain, stated))
    wordings = {row.key: {plain(row.text), plain(row.imported.text)} for row in state.rows.values()}
    is_filtered = any(paragraph.text.value.startswith(f"{LIMITED_TO}: ") for paragraph in paragraphs)
    expected = () if is_filtered else (row for row in state.live_rows() if row.document == document.key)
    return (
        all(isinstance(block, Paragraph) for block in blocks)
        and all(paragraph.style in _STYLES for paragraph in paragraphs)
        and texts <= set().union(*wordings.values())
        and all(wordings[row.key] & texts for row in expected)
    )
