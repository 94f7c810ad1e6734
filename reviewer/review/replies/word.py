"""Plans the merge of a returned Word copy: a reply to our comment becomes the author's response or answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from reviewer.formats.detection import Format, format_of
from reviewer.formats.returned_document import read_back
from reviewer.formats.word.returned import Comment, ReturnedComments, Thread
from reviewer.formats.writing.finding_keys import find_again, finding_key, identity_of
from reviewer.model.decision import Decision, JudgedFinding
from reviewer.model.export_record import value_digest
from reviewer.model.feedback import Field, NotTaken
from reviewer.model.finding import Finding, normal_phrase
from reviewer.model.row import Row
from reviewer.model.specification import Source
from reviewer.model.wording import quoted
from reviewer.review.importing import sha256_of
from reviewer.review.merge_plan import Answers, Merge, MergeKind, NotOurs
from reviewer.review.record import as_recorded
from reviewer.review.replies.three_way import ThreeWay
from reviewer.review.review import Review

Traced = tuple[Row, Finding]  # the row reads as it did when the finding was made
_RESOLVED = "(marked as resolved)"
_SHORTEST = 20  # characters; a shorter paragraph, such as a heading, stands in a requirement by chance


def trace(review: Review, returned: ReturnedComments) -> dict[str, Traced]:
    """The findings that our comments are about, by key. A decision names one even after its words have gone."""
    wanted = defaultdict(list)
    for thread in returned.threads:
        wanted[thread.key.partition("-")[0]].append(thread.key)
    traced = {}
    for row in review.state.rows.values():
        current = review.findings.of(row.key, less_likely=True)
        decisions = sorted(review.state.decisions.get(row.key, {}).values(), key=lambda decision: decision.time)
        if any(decision.number for decision in decisions):  # it may have moved on to other words since
            logged = (change.before for action in review.file.history(row.key) for change in action.changes)
            decisions[:0] = (one for one in logged if isinstance(one, Decision) and one.number)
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
    return exact[-1] if exact else loose[0] if len({finding for _, finding in loose}) == 1 else None


def _as_decided(review: Review, row: Row, decision: Decision) -> Traced:
    seen = replace(row, text=decision.seen_text, rationale=decision.seen_text)
    return seen, as_recorded(decision, review.findings.rules, is_gone=True).finding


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
                    values.reply(*traced, Field.RESPONSE, reply.text, reply.author, is_fresh=True)
                else:
                    reason = "The project has no such finding now."
                    merge.problems.append(NotTaken(_reply_to(thread), reply.signed, reason))
        self._new.add_others(merge, answers)
        merge.changes = list(values.changes())
        return merge


class NewComments:
    """Tells what a reader wrote from what we wrote, and from the comments that a source had before."""

    def __init__(self, review: Review, returned: ReturnedComments) -> None:
        self._review, self.returned = review, returned
        self._in_sources: set[Comment] = set()
        self._our_lines: set[str] = set()
        if returned.all():
            for document in review.state.documents.values():
                self._in_sources.update(_comments_of_author(Source(document.name, review.source(document))))
            self._our_lines.update(*(record.comment_lines for record in review.file.exports()))

    def replies(self, thread: Thread) -> list[Comment]:
        replies = [reply for reply in thread.replies if reply not in self._in_sources]
        return replies + [Comment("", _RESOLVED)] * thread.is_resolved

    def senders(self) -> list[str]:
        """Who wrote the new comments, the busiest first."""
        new = (reply for thread in self.returned.threads for reply in self.replies(thread))
        return [name for name, _ in Counter(one.author for one in (*new, *self._remarks()) if one.author).most_common()]

    def add_others(self, merge: Merge, answers: Answers) -> None:
        """A comment that answers none of ours becomes a remark on the requirement that it stands in."""
        for thread in self.returned.threads:
            merge.problems += self._typed_into(thread.ours, thread.key)
        for comment in (one for one in self.returned.others if self._is_ours(one) and one not in self._in_sources):
            merge.problems += self._typed_into(comment, comment.text.splitlines()[0])
        rows = self._review.state.rows | {
            one.after.key: one.after for one in merge.changes if isinstance(one.after, Row)
        }
        wordings = [(row, _wordings(row)) for row in rows.values() if not row.removed] if self._remarks() else []
        for comment in self._remarks():
            if row := _row_of(comment, wordings):
                merge.remark(row, comment.author, comment.text, answers)
            else:
                where = f"A comment on {quoted(comment.paragraph)}" if comment.paragraph else "A comment"
                merge.problems.append(NotTaken(where, comment.signed, "Nothing tells which requirement it is about."))

    def unmerged(self) -> list[NotTaken]:
        """The new replies, for a file that comes in only as a revision."""
        merged = {event.text for one in self._review.state.numbered.values() for event in one.thread}
        reason = "Replies are merged when the file is brought in as a .docx, and not as a revision."
        return [
            NotTaken(_reply_to(thread), reply.signed, reason)
            for thread in self.returned.threads
            for reply in self.replies(thread)
            if reply.text not in merged
        ]

    def _remarks(self) -> list[Comment]:
        return [one for one in self.returned.others if not self._is_ours(one) and one not in self._in_sources]

    def _is_ours(self, comment: Comment) -> bool:
        """A row's comment goes out under a heading, but with no key."""
        heading, *lines = comment.text.splitlines()
        is_known = comment.author == self._review.analyst or not self._our_lines.isdisjoint(map(value_digest, lines))
        return comment.is_proposal or (heading == "Comment" and is_known)

    def _typed_into(self, ours: Comment, known_by: str) -> Iterator[NotTaken]:
        if value_digest(known_by) in self._our_lines:  # otherwise there is no record of what it said
            lines = (line for line in ours.text.splitlines() if line.strip())
            if typed := [line for line in lines if value_digest(line) not in self._our_lines]:
                yield NotTaken("Our comment", "\n".join(typed), "It was typed into our own lines, not as a reply.")


def _wordings(row: Row) -> set[str]:
    return {normal_phrase(text) for one in (row, row.imported) for text in (one.text, one.rationale)} - {""}


def _row_of(comment: Comment, wordings: list[tuple[Row, set[str]]]) -> Row | None:
    """A paragraph may hold several requirements, a part of one, or only its id."""
    paragraph, at = normal_phrase(comment.paragraph), len(normal_phrase(comment.words))
    named = [row for row, _ in wordings if row.id.casefold() in paragraph]
    named = [row for row in named if re.match(rf"\W?{re.escape(row.id.casefold())}(?![\w-]|\.\w)", paragraph)]
    inside = [(paragraph.find(text), len(text), row) for row, texts in wordings for text in texts if text in paragraph]
    if len({row.key for _, _, row in inside}) > 1:
        inside = [one for one in inside if one[0] < at <= one[0] + one[1]] or inside
        inside = [one for one in inside if one[1] == max(length for _, length, _ in inside)]
    around = [row for row, texts in wordings if len(paragraph) > _SHORTEST and any(paragraph in one for one in texts)]
    found = list({row.key: row for *_, row in inside}.values()) or named or around
    found = found if len(found) == 1 else [row for row in found if row in named]
    return found[0] if len(found) == 1 else None


def _reply_to(thread: Thread) -> str:
    return f"The reply to {quoted(thread.ours.text, 120)}"


def _comments_of_author(source: Source) -> list[Comment]:
    """Where the source is itself a returned copy, its replies to us may still have to be merged."""
    return read_back(source)[1].others if format_of(source) in (Format.DOCX, Format.OTHER_DOCUMENT) else []
