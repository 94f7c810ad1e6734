"""Judges a document as a whole: whether it binds anybody, and whether it follows another convention."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from reviewer.detectors.rules.document.places import opening_of
from reviewer.detectors.rules.obligations import has_obligation
from reviewer.detectors.rules.rule import Hit, alternatives
from reviewer.detectors.rules.templates.checklist import CHECKING_VERBS
from reviewer.detectors.rules.templates.user_story import GOAL, ROLE, said
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.checks import (
    NO_FACTS,
    WHOLE_DOCUMENT,
    Convention,
    DocumentInput,
    DocumentRow,
    Exemption,
    Facts,
    Notice,
)
from reviewer.model.profile import Template

_WEAK_MODAL, _NO_OBLIGATION = "weak-modal", "template-violation"
_FORM_RULES = (_NO_OBLIGATION, *(f"{template}-template" for template in Template if template is not Template.FREE))
_FEWEST_TO_SUM_UP = 5  # rows that bind nobody; fewer are flagged one by one
_FEWEST_IN_RUPP = 3  # rows
_KEY_WORDS = frozenset({"MUST", "SHALL", "SHOULD", "MAY", "REQUIRED", "RECOMMENDED", "OPTIONAL"})
_RUPP = re.compile(r"\b(?:shall|should|will) provide .{1,60} with the (?:ability|possibility) to\b")
# By the sign that the rows show: what a notice says of them, and the profile that it suggests, with its title.
_SUGGESTIONS = {
    Convention.STORY: ("are user stories", "user-story", "User story"),
    Convention.CHECK: ("are checks, such as “Verify that …”", "checklist", "Checklist"),
    Convention.KEY_WORDS: ("use key words in capitals, such as MUST and SHOULD", "rfc-2119", "RFC 2119"),
    Convention.RUPP: ("follow Rupp's template, which allows “should” and “will”", "rupp", "Rupp"),
    Convention.BINDS_NOBODY: ("bind nobody", "informal", "Informal"),
}
_TEMPLATES = {Convention.STORY: Template.USER_STORY, Convention.CHECK: Template.CHECKLIST}


def convention_facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    is_bound = any(has_obligation(sentence, vocabulary) for sentence in statement.sentences)
    if not statement.words or (statement.is_item and not is_bound):
        return NO_FACTS
    text = said(statement)
    signs = {
        Convention.BINDS: is_bound,
        Convention.BINDS_NOBODY: not is_bound,
        Convention.STORY: GOAL.search(text) and ROLE.search(text),
        Convention.CHECK: statement.words[0].lower in CHECKING_VERBS,
        Convention.KEY_WORDS: not statement.text.isupper() and any(word.text in _KEY_WORDS for word in statement.words),
        Convention.RUPP: _RUPP.search(text),
    }
    return Facts(conventions=tuple(sign for sign, shows in signs.items() if shows))


def judge_documents(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Hit | Exemption | Notice]:
    by_document: dict[str, list[DocumentRow]] = defaultdict(list)
    for row in document.rows if vocabulary.obligation_words else ():
        by_document[row.document].append(row)
    for rows in by_document.values():
        for found in _Survey(rows, vocabulary).verdict():
            if isinstance(found, Hit) or not vocabulary.profile.flag_every_row:
                yield found


class _Survey:
    """The signs that one document's rows show."""

    def __init__(self, rows: list[DocumentRow], vocabulary: Vocabulary) -> None:
        self._rows = rows
        self._vocabulary = vocabulary
        self._counts = Counter(sign for row in rows for sign in row.result.facts.conventions)
        self._total = self._counts[Convention.BINDS] + self._counts[Convention.BINDS_NOBODY]
        self._weak = [(row, found) for row in rows for found in row.result.findings if found.rule == _WEAK_MODAL]

    def verdict(self) -> Iterator[Hit | Exemption | Notice]:
        counts = self._counts
        is_rupp = counts[Convention.RUPP] >= max(_FEWEST_IN_RUPP, self._total / 5) and any(
            found.phrase in ("should", "will") for _, found in self._weak
        )
        is_read = self._total or any(row.result.facts.has_foreign_text for row in self._rows)
        if form := next(filter(self._is_usual, _TEMPLATES), None):
            if self._is_usual(Convention.BINDS_NOBODY) and self._vocabulary.profile.template is not _TEMPLATES[form]:
                yield self._notice(form)
                others = (rule for rule in _FORM_RULES if rule != f"{_TEMPLATES[form]}-template")
                yield from self._exempt_document(*others, "not-well-formed")
                yield from self._exempt_rows(form)
        elif self._is_usual(Convention.KEY_WORDS):
            yield from self._key_words()
        elif self._is_usual(Convention.BINDS_NOBODY) and counts[Convention.BINDS_NOBODY] >= _FEWEST_TO_SUM_UP:
            yield self._binds_nobody()
            yield self._notice(Convention.RUPP if is_rupp else Convention.BINDS_NOBODY)
            yield from self._exempt_document(*_FORM_RULES)
            yield from self._exempt_rows(Convention.BINDS_NOBODY)
        elif is_rupp:
            yield self._notice(Convention.RUPP)
        elif is_read and not counts[Convention.BINDS] and all(found.is_light for _, found in self._weak):
            # Too short to sum up, or not in English, and no row's own finding says that nobody is bound.
            yield self._binds_nobody()

    def _is_usual(self, sign: Convention) -> bool:
        return self._counts[sign] > self._total / 2

    def _key_words(self) -> Iterator[Exemption | Notice]:
        """SHOULD and MAY are key words only in capitals."""
        small = {(row.key, found.phrase) for row, found in self._weak if found.text not in _KEY_WORDS}
        capitals = {(row.key, found.phrase) for row, found in self._weak if found.text in _KEY_WORDS}
        if capitals:
            yield self._notice(Convention.KEY_WORDS)
            yield from (Exemption(_WEAK_MODAL, phrase, row=key) for key, phrase in sorted(capitals - small))

    def _binds_nobody(self) -> Hit:
        unbound = [row for row in self._rows if Convention.BINDS_NOBODY in row.result.facts.conventions]
        first, wanted = (unbound or self._rows)[0], alternatives(self._vocabulary.obligation_words)
        if self._counts[Convention.BINDS]:
            state = f"{len(unbound):,} of {self._total:,} rows have no {wanted}, so most of this document binds nobody."
        else:
            state = f"No row has {wanted}, so this document binds nobody."
        advice = f"Write {wanted} in each row that is required."
        return Hit(*opening_of(first.text), state, basis=WHOLE_DOCUMENT, row=first.key, advice=advice, kind="document")

    def _notice(self, sign: Convention) -> Notice:
        habit, profile, title = _SUGGESTIONS[sign]
        message = f"{self._counts[sign]:,} of {self._total:,} rows {habit}. The {title} profile suits such a document."
        return Notice(message, _NO_OBLIGATION, profile)

    def _exempt_document(self, *rules: str) -> Iterator[Exemption]:
        return (Exemption(rule, document=self._rows[0].document) for rule in rules)

    def _exempt_rows(self, sign: Convention) -> Iterator[Exemption]:
        """Only the rows with that sign, and their items, may keep their weak modals."""
        keys: set[str] = set()
        for row in self._rows:
            if sign in row.result.facts.conventions or row.lead_in in keys:
                keys.add(row.key)
        weak = dict.fromkeys(row.key for row, _ in self._weak)
        return (Exemption(_WEAK_MODAL, row=key) for key in weak if key in keys)
