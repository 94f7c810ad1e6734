"""Notices that a whole document follows another convention, and suggests its profile once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from reviewer.detectors.rules.obligations import has_obligation
from reviewer.detectors.rules.rule import alternatives
from reviewer.detectors.rules.templates.checklist import CHECKING_VERBS
from reviewer.detectors.rules.templates.user_story import GOAL, ROLE, said
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import main_modals
from reviewer.language.syntax import Statement
from reviewer.model.checks import NO_FACTS, Convention, DocumentInput, Exemption, Facts, Notice
from reviewer.model.profile import Template

_RULE = "template-violation"  # the notices are hidden while it is off
_TEMPLATE_RULES = tuple(f"{template}-template" for template in Template if template is not Template.FREE)
_FEWEST_FOR_A_HABIT = 5  # rows
_FEWEST_WEAK = 3
_KEY_WORDS = frozenset({"MUST", "SHALL", "SHOULD", "MAY", "REQUIRED", "RECOMMENDED", "OPTIONAL"})
_RUPP = re.compile(r"\b(?:shall|should|will) provide .{1,60} with the (?:ability|possibility) to\b")


def convention_facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    is_bound = any(has_obligation(sentence, vocabulary) for sentence in statement.sentences)
    if not statement.words or (statement.is_item and not is_bound):
        return NO_FACTS
    text = said(statement)
    modals = {modal.lower for sentence in statement.sentences for modal in main_modals(sentence)}
    keys = {word.text for word in statement.words if word.text in _KEY_WORDS} if not statement.text.isupper() else set()
    signs = {
        Convention.BINDS: is_bound,
        Convention.BINDS_NOBODY: not is_bound,
        Convention.STORY: GOAL.search(text) and ROLE.search(text),
        Convention.CHECK: statement.words[0].lower in CHECKING_VERBS,
        Convention.KEY_WORDS: keys,
        Convention.WEAK_KEY_WORDS: {key.lower() for key in keys & {"SHOULD", "MAY"}}.difference(
            vocabulary.obligation_words
        ),
        Convention.RUPP: _RUPP.search(text),
        Convention.SHOULD: not is_bound and modals & {"should", "will"},
    }
    return Facts(conventions=tuple(sign for sign, shows in signs.items() if shows))


def suggest_profile(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Exemption | Notice]:
    if vocabulary.profile.flag_every_row or not vocabulary.obligation_words:
        return
    signs: dict[str, Counter[Convention]] = defaultdict(Counter)
    for row in document.rows:
        signs[row.document].update(row.result.facts.conventions)
    for key, counts in signs.items():
        yield from _suggestion(key, counts, vocabulary)


def _suggestion(key: str, counts: Counter[Convention], vocabulary: Vocabulary) -> Iterator[Exemption | Notice]:
    rows, template = counts[Convention.BINDS] + counts[Convention.BINDS_NOBODY], vocabulary.profile.template

    def is_habit(sign: Convention) -> bool:
        return counts[sign] > rows / 2 and counts[sign] >= _FEWEST_FOR_A_HABIT

    def notice(sign: Convention, habit: str, profile: str, title: str) -> Notice:
        advice = f"That is not flagged row by row. The {title} profile suits such a document."
        return Notice(f"{counts[sign]:,} of {rows:,} rows {habit}. {advice}", _RULE, profile)

    def exempt(rule: str, *phrases: str) -> Iterator[Exemption]:
        return (Exemption(rule, phrase, key) for phrase in phrases or (None,))

    form = [exemption for rule in (_RULE, *_TEMPLATE_RULES) for exemption in exempt(rule)]
    if is_habit(Convention.STORY) or is_habit(Convention.CHECK):
        is_story = is_habit(Convention.STORY)
        if template is (Template.USER_STORY if is_story else Template.CHECKLIST) or not is_habit(
            Convention.BINDS_NOBODY
        ):
            return
        yield from (*form, *exempt("weak-modal"), *exempt("not-well-formed"))
        if is_story:
            yield notice(Convention.STORY, "are user stories", "user-story", "User story")
        else:
            yield notice(Convention.CHECK, "are checks, such as “Verify that …”", "checklist", "Checklist")
    elif is_habit(Convention.KEY_WORDS) and counts[Convention.WEAK_KEY_WORDS] >= _FEWEST_WEAK:
        yield from exempt("weak-modal", "should", "may")
        yield notice(Convention.KEY_WORDS, "use key words in capitals, such as MUST and SHOULD", "rfc-2119", "RFC 2119")
    elif counts[Convention.RUPP] >= max(_FEWEST_WEAK, rows / 5) and counts[Convention.SHOULD] >= _FEWEST_WEAK:
        yield from exempt("weak-modal", "should", "will")
        yield notice(Convention.RUPP, "follow Rupp's template, which allows “should” and “will”", "rupp", "Rupp")
    elif is_habit(Convention.BINDS_NOBODY):
        yield from form
        yield from exempt("weak-modal", "should", "will") if counts[Convention.SHOULD] >= _FEWEST_FOR_A_HABIT else ()
        yield notice(
            Convention.BINDS_NOBODY, f"have no {alternatives(vocabulary.obligation_words)}", "informal", "Informal"
        )
