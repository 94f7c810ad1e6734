"""Adds comments to a document, after those that it has."""

from collections.abc import Sequence

from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.word.controls import is_plain
from reviewer.formats.word.fields import Fields
from reviewer.formats.word.markup import Markup
from reviewer.formats.writing import labels
from reviewer.formats.writing.finding_keys import COMMENT_KEY_PREFIX, finding_key
from reviewer.formats.writing.package import Package
from reviewer.model.decision import JudgedFinding
from reviewer.model.report import Report
from reviewer.model.row import Row
from reviewer.model.wording import quoted

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"


class CommentWriter:
    def __init__(self, package: Package, markup: Markup, fields: Fields, report: Report) -> None:
        self._markup, self._fields, self._report = markup, fields, report
        self._root = package.patch_or_add("comments", markup.make("comments"), _CONTENT_TYPE)
        markup.avoid_ids_of(self._root)
        self._initials = "".join(word[0] for word in markup.author.split()[:4]).upper()

    def on_finding(self, row: Row, judged: JudgedFinding, runs: Sequence[Element], exact: bool = True) -> None:
        """Unless `runs` are the exact words, the comment quotes them."""
        finding, report = judged.finding, self._report
        weight = judged.remarks.severity or ("question" if judged.question else "")
        weight = weight if judged.is_for_author else "not reviewed yet"
        heading = " ".join(
            filter(None, (judged.number, labels.rule_title(report, finding.rule), weight and f"({weight})"))
        )
        if not exact or self._is_widened(runs):
            heading += f": {quoted(finding.text)}"
        lines = [f"{name}: {text}" for name, text in labels.analyst_says(judged)]
        lines += dict.fromkeys((finding.message, labels.what_is_asked(report, judged)))
        self.add(runs, heading, lines, finding_key(row, finding))

    def add(self, runs: Sequence[Element], heading: str, lines: Sequence[str], key: str = "") -> None:
        make, run = self._markup.make, self._markup.run
        paragraphs = [make("p", make("r", make("annotationRef")), run(heading, make("rPr", make("b"))))]
        paragraphs += [make("p", run(line)) for line in lines if line]
        if key:
            faint = make("rPr", make("noProof"), make("color", val="808080"), make("sz", val="14"))
            paragraphs.append(make("p", run(COMMENT_KEY_PREFIX + key, faint)))
        comment = self._markup.signed("comment", *paragraphs, initials=self._initials)
        self._root.append(comment)
        number = comment.get(self._markup.name("id"), "")
        self._ends(runs[0])[0].addprevious(make("commentRangeStart", id=number))
        self._ends(runs[-1])[1].addnext(end := make("commentRangeEnd", id=number))
        end.addnext(make("r", make("commentReference", id=number)))

    def _ends(self, run: Element) -> tuple[Element, Element]:
        """The first and the last element of the least that a comment on the run can cover."""
        holder = _holder(run)
        field = self._fields.computed_around(holder)
        first, last = (_holder(field.first), _holder(field.last)) if field else (holder, holder)
        return _with_change(first), _with_change(last)

    def _is_widened(self, runs: Sequence[Element]) -> bool:
        """Whether the comment has to cover more than the runs."""
        if any(_holder(run) is not run for run in (runs[0], runs[-1])):
            return True
        first, last = self._fields.computed_around(runs[0]), self._fields.computed_around(runs[-1])
        return bool((first and not first.starts_with(runs[0])) or (last and not last.ends_with(runs[-1])))


def _holder(run: Element) -> Element:
    """The run, or what it stands in if Word allows no comment there: a text box, an equation or a plain control."""
    holder, in_box = run, False
    for above in run.iterancestors():
        name = local_name(above)
        in_box |= name == "txbxContent"
        if name in ("oMath", "oMathPara") or (name == "r" and in_box) or (name == "sdt" and is_plain(above)):
            holder = above
    return holder


def _with_change(element: Element) -> Element:
    """A mark inside a deletion or an insertion would go when that is accepted or rejected."""
    while (parent := element.getparent()) is not None and local_name(parent) in ("ins", "del") and len(parent) == 1:
        element = parent
    return element
