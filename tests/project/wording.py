"""Changes a project's first requirement, and reads it back from the file."""

from reviewer.review import editing
from reviewer.review.opening import open_project


def reword(review, text):
    editing.edit_text(review, review.state.order[0], text)


def first_text(path):
    with open_project(path, read_only=True) as review:
        return review.state.live_rows()[0].text
