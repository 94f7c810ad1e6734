"""Plans the merge of a returned Word copy: a reply to our comment becomes the author's response or answer."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from reviewer.formats.detection import Format, format_of
from reviewer.formats.returned_document import read_back
from reviewer.formats.word.returned import Comment, ReturnedComments, Thread
from reviewer.formats.writing import layout
from reviewer.formats.writing.finding_keys import find_again, finding_key, identity_of
from reviewer.model.decision import Decision, JudgedFinding
from reviewer.model.export_record import value_digest
from reviewer.model.feedback import NotTaken
from reviewer.model.finding import WORDING_FAMILY, WORDING_RULES, Finding
from reviewer.model.row import Row
from reviewer.model.specification import Source
from reviewer.model.wording import quoted
from reviewer.review.importing import sha256_of
from reviewer.review.merge_plan import Answers, Merge, MergeKind, NotOurs
from reviewer.review.replies.three_way import ThreeWay
from reviewer.review.review import Review

Traced = tuple[Row, Finding]  # the row reads as it did when the finding was made
_RESOLVED = "(marked as resolved)"


def trace(review: Review, returned: ReturnedComments) -> dict[str, Traced]:
    """The findings that our comments are about, by key. A decision names one even after its words have gone."""
    wanted = defaultdict(list)
    for thread in returned.threads:
        wanted[thread.key.partition("-")[0]].append(thread.key)
    traced = {}
    for row in review.state.rows.values():
        current = review.findings.of(row.key)
        decisions = sorted(review.state.decisions.get(row.key, {}).values(), key=lambda decision: decision.time)
        decided = [_as_decided(review, row, decision) for decision in decisions]
        for finding in [*(judged.finding for judged in current), *(finding for _, finding in decided)]:
            for key in wanted.pop(identity_of(row, finding), ()):
                if found := _find(key, row, current, decided):
                    traced[key] = found
    return traced


def _find(key: str, row: Row, current: tuple[JudgedFinding, ...], decided: list[Traced]) -> Traced | None:
    if judged := find_again(key, row, current):
        return row, judged.finding
    exact = [(seen, finding) for seen, finding in decided if finding_key(seen, finding) == key]
    loose = [(seen, finding) for seen, finding in decided if find_again(key, seen, [JudgedFinding(row.key, finding)])]
    return exact[-1] if exact else loose[0] if len(loose) == 1 else None


def _as_decided(review: Review, row: Row, decision: Decision) -> Traced:
    text, start, end = decision.seen_text, decision.seen_start, decision.seen_end
    rule = min(WORDING_RULES) if decision.family == WORDING_FAMILY else decision.family  # any of the family will do
    known, remarks = review.findings.rules.get(rule), decision.remarks
    is_question = remarks.send or remarks.question or (known and known.tier == 3 and rule == decision.family)
    finding = Finding(
        rule, 3 if is_question else 2, start, end, text[start:end], "", part=decision.part, partner=decision.partner
    )
    seen = replace(row, text=text, rationale=text)
    return seen, replace(finding, basis=decision.basis)


class RepliesMerge:
    def __init__(self, review: Review, source: Source, returned: ReturnedComments, *, is_ours: bool = False) -> None:
        """`is_ours` says that the file is known to come from this project, whatever its comments are about."""
        self._review, self._name, self._digest, self._returned = review, source.name, sha256_of(source), returned
        self._traced = trace(review, returned)
        if not self._traced and not is_ours:
            raise NotOurs(
                f"Cannot merge the replies in {source.name}: its comments are about no finding of {review.title}. "
                "It may come from another project."
            )
        self._new = NewComments(review, returned)

    def __call__(self, answers: Answers) -> Merge:
        merge = Merge(MergeKind.REPLIES, self._name)
        values = ThreeWay(self._review, merge, answers, self._digest)
        for thread in self._returned.threads:
            for reply in self._new.replies(thread):
                if traced := self._traced.get(thread.key):
                    name, column = ("answer", layout.ANSWER) if traced[1].tier == 3 else ("response", layout.RESPONSE)
                    values.finding(*traced, name, column.header, None, reply)
                else:
                    merge.problems.append(NotTaken(_reply_to(thread), reply, "The project has no such finding now."))
        merge.problems += self._new.others()
        merge.changes = list(values.changes())
        return merge


class NewComments:
    """Tells what a reader wrote from what we wrote, and from the comments that a source had before."""

    def __init__(self, review: Review, returned: ReturnedComments) -> None:
        self._review, self._returned = review, returned
        self._in_sources: set[Comment] = set()
        self._our_lines: set[str] = set()
        if returned.all():
            for document in review.state.documents.values():
                self._in_sources.update(_comments_of_author(Source(document.name, review.source(document))))
            self._our_lines.update(*(record.comment_lines for record in review.file.exports()))

    def replies(self, thread: Thread) -> list[str]:
        replies = [reply.signed for reply in thread.replies if reply not in self._in_sources]
        return replies + [_RESOLVED] * thread.is_resolved

    def others(self) -> Iterator[NotTaken]:
        """What no merge can take."""
        for thread in self._returned.threads:
            yield from self._typed_into(thread.ours, thread.key)
        for comment in (comment for comment in self._returned.others if comment not in self._in_sources):
            if comment.is_proposal:
                yield from self._typed_into(comment, comment.text.splitlines()[0])
            else:
                yield NotTaken("A comment", comment.signed, "It is no reply to one of our findings.")

    def unmerged(self) -> list[NotTaken]:
        """All that is new, for a file whose replies are not being merged."""
        decisions = (one for of_row in self._review.state.decisions.values() for one in of_row.values())
        merged = {line for one in decisions for event in one.thread for line in event.signed.splitlines()}
        reason = "Replies are merged when the file is brought in as a .docx, and not as a revision."
        replies = [
            NotTaken(_reply_to(thread), reply, reason)
            for thread in self._returned.threads
            for reply in self.replies(thread)
            if not merged.issuperset(reply.splitlines())
        ]
        return [*replies, *self.others()]

    def _typed_into(self, ours: Comment, known_by: str) -> Iterator[NotTaken]:
        if value_digest(known_by) in self._our_lines:  # otherwise there is no record of what it said
            lines = (line for line in ours.text.splitlines() if line.strip())
            if typed := [line for line in lines if value_digest(line) not in self._our_lines]:
                yield NotTaken("Our comment", "\n".join(typed), "It was typed into our own lines, not as a reply.")


def _reply_to(thread: Thread) -> str:
    return f"The reply to {quoted(thread.ours.text, 120)}"


def _comments_of_author(source: Source) -> list[Comment]:
    """Where the source is itself a returned copy, its replies to us may still have to be merged."""
    return read_back(source)[1].others if format_of(source) in (Format.DOCX, Format.OTHER_DOCUMENT) else []
