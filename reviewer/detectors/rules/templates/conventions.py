"""Notices that a whole document follows another convention, and suggests its profile once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from reviewer.detectors.rules.obligation.carriers import has_obligation
from reviewer.detectors.rules.rule import alternatives
from reviewer.detectors.rules.templates.checklist import CHECKING_VERBS
from reviewer.detectors.rules.templates.user_story import GOAL, ROLE, said
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import main_modals
from reviewer.language.syntax import Statement
from reviewer.model.checks import DocumentInput, Exemption, Notice
from reviewer.model.profile import Template

_FACT = "convention"
_RULE = "template-violation"  # the notices are hidden while it is off
_TEMPLATE_RULES = tuple(f"{template}-template" for template in Template if template is not Template.FREE)
_FEWEST_FOR_A_HABIT = 5  # rows
_FEWEST_WEAK = 3
_KEY_WORDS = frozenset({"MUST", "SHALL", "SHOULD", "MAY", "REQUIRED", "RECOMMENDED", "OPTIONAL"})
_RUPP = re.compile(r"\b(?:shall|should|will) provide .{1,60} with the (?:ability|possibility) to\b")


def convention_facts(statement: Statement, vocabulary: Vocabulary) -> Mapping[str, tuple[str, ...]]:
    is_bound = any(has_obligation(sentence, vocabulary) for sentence in statement.sentences)
    if not statement.words or (statement.is_item and not is_bound):
        return {}
    text = said(statement)
    modals = {modal.lower for sentence in statement.sentences for modal in main_modals(sentence)}
    keys = {word.text for word in statement.words if word.text in _KEY_WORDS} if not statement.text.isupper() else set()
    signs = {
        "met": is_bound,
        "missed": not is_bound,
        "story": GOAL.search(text) and ROLE.search(text),
        "check": statement.words[0].lower in CHECKING_VERBS,
        "key words": keys,
        "weak key words": {key.lower() for key in keys & {"SHOULD", "MAY"}}.difference(vocabulary.obligation_words),
        "rupp": _RUPP.search(text),
        "should": not is_bound and modals & {"should", "will"},
    }
    return {_FACT: tuple(sign for sign, shows in signs.items() if shows)}


def suggest_profile(document: DocumentInput, vocabulary: Vocabulary) -> Iterator[Exemption | Notice]:
    if vocabulary.profile.flag_every_row or not vocabulary.obligation_words:
        return
    signs: dict[str, Counter[str]] = defaultdict(Counter)
    for row in document.rows:
        signs[row.document].update(row.result.facts.get(_FACT, ()))
    for key, counts in signs.items():
        yield from _suggestion(key, counts, vocabulary)


def _suggestion(key: str, counts: Counter[str], vocabulary: Vocabulary) -> Iterator[Exemption | Notice]:
    rows, template = counts["met"] + counts["missed"], vocabulary.profile.template

    def is_habit(sign: str) -> bool:
        return counts[sign] > rows / 2 and counts[sign] >= _FEWEST_FOR_A_HABIT

    def notice(sign: str, habit: str, profile: str, title: str) -> Notice:
        advice = f"That is not flagged row by row. The {title} profile suits such a document."
        return Notice(f"{counts[sign]:,} of {rows:,} rows {habit}. {advice}", _RULE, profile)

    def exempt(rule: str, *phrases: str) -> Iterator[Exemption]:
        return (Exemption(rule, phrase, key) for phrase in phrases or (None,))

    form = [exemption for rule in (_RULE, *_TEMPLATE_RULES) for exemption in exempt(rule)]
    if is_habit("story") or is_habit("check"):
        is_story = is_habit("story")
        if template is (Template.USER_STORY if is_story else Template.CHECKLIST) or not is_habit("missed"):
            return
        yield from (*form, *exempt("weak-modal"), *exempt("not-well-formed"))
        if is_story:
            yield notice("story", "are user stories", "user-story", "User story")
        else:
            yield notice("check", "are checks, such as “Verify that …”", "checklist", "Checklist")
    elif is_habit("key words") and counts["weak key words"] >= _FEWEST_WEAK:
        yield from exempt("weak-modal", "should", "may")
        yield notice("key words", "use key words in capitals, such as MUST and SHOULD", "rfc-2119", "RFC 2119")
    elif counts["rupp"] >= max(_FEWEST_WEAK, rows / 5) and counts["should"] >= _FEWEST_WEAK:
        yield from exempt("weak-modal", "should", "will")
        yield notice("rupp", "follow Rupp's template, which allows “should” and “will”", "rupp", "Rupp")
    elif is_habit("missed"):
        yield from form
        yield from exempt("weak-modal", "should", "will") if counts["should"] >= _FEWEST_FOR_A_HABIT else ()
        yield notice("missed", f"have no {alternatives(vocabulary.obligation_words)}", "informal", "Informal")
