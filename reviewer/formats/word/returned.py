"""Reads the comments of a Word document, and finds ours among them with their replies."""

import re
from dataclasses import dataclass, field

from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.safe_xml import Element, local_name, stream
from reviewer.formats.reading.text import clean
from reviewer.formats.word.elements import run_text
from reviewer.formats.writing.finding_keys import COMMENT_KEY_PREFIX

_KEY = re.compile(re.escape(COMMENT_KEY_PREFIX) + r"([0-9a-f]{16}(?:-[0-9a-f]{8}-\d+of\d+)?)", re.IGNORECASE)
_PROPOSAL = re.compile(r"Proposed(: delete this)? (wording|rationale)$", re.MULTILINE)
_QUOTATION = re.compile(r'\AReply to .*\(.*\): ".*"$', re.MULTILINE)  # LibreOffice starts a reply with this line


@dataclass(frozen=True, slots=True)
class Comment:
    author: str
    text: str
    paragraph: str = field(default="", compare=False)  # the one that it stands in
    words: str = field(default="", compare=False)  # those just before its mark

    @property
    def signed(self) -> str:
        return f"{self.author}: {self.text}" if self.author else self.text

    @property
    def is_proposal(self) -> bool:
        """Whether it is one of ours that stands in for a change which Word cannot track."""
        return bool(_PROPOSAL.match(self.text))


@dataclass(slots=True)
class Thread:
    key: str  # of the finding
    ours: Comment
    replies: list[Comment] = field(default_factory=list)
    is_resolved: bool = False


@dataclass(frozen=True, slots=True)
class ReturnedComments:
    threads: list[Thread]
    others: list[Comment]  # that answer none of ours

    @property
    def has_feedback(self) -> bool:
        return any(thread.replies or thread.is_resolved for thread in self.threads)

    def all(self) -> list[Comment]:
        return [*(comment for thread in self.threads for comment in (thread.ours, *thread.replies)), *self.others]


def returned_comments(data: bytes) -> ReturnedComments | None:
    """None when the document has no comment of ours."""
    comments = read_comments(data)
    return comments if comments.threads else None


def read_comments(data: bytes) -> ReturnedComments:
    archive = Archive(data)
    elements = {_attribute(element, "id"): element for element in _elements(archive, "comments")}
    comments = {number: _comment(element) for number, element in elements.items()}
    threads = {number: thread for number, comment in comments.items() if (thread := _thread(comment))}
    owners = {_attribute(p, "paraId"): number for number, found in elements.items() for p in found.iter("{*}p")}
    owners.pop("", None)
    parents = {}
    for link in _elements(archive, "commentsExtended"):
        number = owners.get(_attribute(link, "paraId"), "")
        parents[number] = owners.get(_attribute(link, "paraIdParent"))
        if number in threads:
            threads[number].is_resolved = _attribute(link, "done") in ("1", "true")
    neighbours, places = _places(archive, set(threads)) if comments else ({}, {})
    others = []
    for number, comment in comments.items():
        if number in threads or not comment.text:
            continue
        if thread := threads.get(parents.get(number) or neighbours.get(number, "")):
            thread.replies.append(comment)
        else:
            others.append(Comment(comment.author, comment.text, *places.get(number, ())))
    return ReturnedComments(list(threads.values()), others)


def _thread(comment: Comment) -> Thread | None:
    if not (found := _KEY.search(comment.text)):
        return None
    thread = Thread(found[1].lower(), Comment(comment.author, comment.text[: found.start()].strip()))
    if typed_below := comment.text[found.end() :].strip():
        thread.replies.append(Comment("", typed_below))
    return thread


def _places(archive: Archive, ours: set[str]) -> tuple[dict[str, str], dict[str, tuple[str, str]]]:
    """Which of ours each comment stands right behind, and its paragraph with the text up to it.

    Not every program records what a comment answers. A reply then follows it, with no text between.
    """
    behind, places = dict[str, str](), dict[str, tuple[str, str]]()
    for paragraph in stream(archive.chunks(archive.main_part() or ""), "{*}p", inside=("{*}p",)):
        last, text, marks = "", "", {}
        for element in paragraph.iter("{*}t", "{*}tab", "{*}br", "{*}commentReference"):
            if local_name(element) != "commentReference":
                last, text = "" if element.text else last, text + (element.text or " ")
            elif (number := _attribute(element, "id")) in ours:
                last = number
            else:
                behind[number], marks[number] = last, text
        places |= {number: (clean(text), clean(before)) for number, before in marks.items()}
    return behind, places


def _elements(archive: Archive, kind: str) -> list[Element]:
    root = archive.tree(archive.part(kind, archive.main_part() or ""))
    return [] if root is None else list(root)


def _attribute(element: Element, name: str) -> str:
    return next((str(value) for key, value in element.items() if str(key).rpartition("}")[2] == name), "")


def _comment(element: Element) -> Comment:
    lines = ("".join(map(run_text, paragraph.iter("{*}r"))) for paragraph in element.iter("{*}p"))
    text = _QUOTATION.sub("", clean("\n".join(lines)))
    return Comment(clean(_attribute(element, "author")).strip(), text.strip())
