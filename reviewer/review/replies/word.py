"""Plans the merge of a returned Word copy: a reply to our comment becomes the author's response or answer."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from reviewer.formats.detection import Format, format_of
from reviewer.formats.word.returned import Comment, ReturnedComments, Thread, comments_in, returned_comments
from reviewer.formats.writing import layout
from reviewer.formats.writing.finding_keys import find_again, finding_key, identity_of
from reviewer.model.decision import Decision, JudgedFinding
from reviewer.model.feedback import NotTaken
from reviewer.model.finding import TIER_NAMES, WORDING_FAMILY, WORDING_RULES, Finding
from reviewer.model.row import Row
from reviewer.model.specification import Source
from reviewer.review.importing import sha256_of
from reviewer.review.merge_plan import Answers, Merge, MergeKind, NotOurs
from reviewer.review.replies.three_way import ThreeWay
from reviewer.review.review import Review
from reviewer.review.wording import quoted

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
        decided = [_as_decided(row, decision) for decision in decisions]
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


def _as_decided(row: Row, decision: Decision) -> Traced:
    text, start, end = decision.seen_text, decision.seen_start, decision.seen_end
    rule = min(WORDING_RULES) if decision.family == WORDING_FAMILY else decision.family  # any of the family will do
    finding = Finding(rule, 2, start, end, text[start:end], "", part=decision.part, partner=decision.partner)
    seen = replace(row, text=text, rationale=text)
    return seen, replace(finding, basis=decision.basis)


class RepliesMerge:
    def __init__(self, review: Review, source: Source, returned: ReturnedComments) -> None:
        self._review, self._name, self._digest, self._returned = review, source.name, sha256_of(source), returned
        self._traced = trace(review, returned)
        if not self._traced:
            raise NotOurs(
                f"Cannot merge the replies in {source.name}: its comments are about no finding of {review.title}. "
                "It may come from another project."
            )
        self._in_sources = set(_comments_in_sources(review))

    def __call__(self, answers: Answers) -> Merge:
        merge = Merge(MergeKind.REPLIES, self._name)
        values = ThreeWay(self._review, merge, answers, self._digest)
        for thread in self._returned.threads:
            for reply in self._replies(thread):
                if thread.key in self._traced:
                    column = layout.ANSWER if _is_question(thread) else layout.RESPONSE
                    name = "answer" if column is layout.ANSWER else "response"
                    values.finding(*self._traced[thread.key], name, column.header, None, reply)
                else:
                    where = f"The reply to {quoted(thread.ours.text, 120)}"
                    merge.problems.append(NotTaken(where, reply, "The project has no such finding now."))
        merge.problems += (
            NotTaken("A comment", comment.signed, "It is no reply to one of our findings.")
            for comment in self._returned.others
            if comment not in self._in_sources
        )
        merge.changes = list(values.changes())
        return merge

    def _replies(self, thread: Thread) -> list[str]:
        replies = [reply.signed for reply in thread.replies if reply not in self._in_sources]
        return replies + [_RESOLVED] * thread.is_resolved


def _is_question(thread: Thread) -> bool:
    return f"({TIER_NAMES[3]})" in thread.ours.text.partition("\n")[0]


def _comments_in_sources(review: Review) -> Iterator[Comment]:
    """The comments that a source had before we added ours are no news."""
    for document in review.state.documents.values():
        source = Source(document.name, review.source(document))
        if format_of(source) is Format.DOCX and returned_comments(source.data) is None:
            yield from comments_in(source.data)
