"""A profile as the settings of its file, and back. Every check of a setting is here."""

import dataclasses
import difflib
import re
import typing
from collections.abc import Collection
from typing import Any

import msgspec

from reviewer.detectors.registry import documented_rules
from reviewer.detectors.rules.vocabulary import word_list_names
from reviewer.model.finding import TIER_NAMES, Origin, family_of, normal_phrase
from reviewer.model.profile import TEAM_RULE_PREFIX, BlacklistEntry, Profile, TeamRule, Template
from reviewer.model.specification import ImportChoices, Mark, Role
from reviewer.profiles.lines import Place

FORMAT = 1
EVERY_RULE = "all"
MOST_TEAM_RULES = 200
LONGEST_PHRASE = 20  # words, in a team rule
RULE_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")

_TOP = ("format", "name", "template", "obligation_words", "flag_every_row", "shown_in_full")
_TABLES = ("rules", "tiers", "words", "blacklist", "glossary", "team_rules", "import")
_KINDS = {str: "text in double quotes", bool: "true or false", int: "a whole number", dict: "a [section]"}
# A blacklist may name the analyst's own findings, and outlives a team rule that it was made for.
_OTHER_FAMILIES = (Origin.ANALYST, TEAM_RULE_PREFIX)


class BadSetting(Exception):
    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(problem)
        self.place = place


def profile_from(settings: dict[str, Any], default_name: str) -> Profile:
    top = _Section(settings, ())
    _check_format(top)
    top.allow((*_TOP, *_TABLES), "setting")
    team_rules = _team_rules(top.section("team_rules"))
    rules = [rule.info.id for rule in documented_rules()] + [rule.id for rule in team_rules]
    switches, tiers = top.section("rules").allow(rules, "rule"), top.section("tiers").allow(rules, "rule")
    in_full = top.phrases("shown_in_full")
    if unknown := next((rule for rule in in_full if rule not in rules), None):
        raise top.fault("shown_in_full", f"there is no rule “{unknown}”. {_hint(unknown, rules)}")
    words = top.section("words").allow(word_list_names(), "word list")
    lists = {name: words.section(name).allow(("add", "remove"), "setting") for name in words.values}
    glossary = top.section("glossary")
    if any(not term.strip() for term in glossary.values):
        raise BadSetting(glossary.place, "a glossary term is empty")
    return Profile(
        name=top.get("name", str, "").strip() or default_name,
        switches={rule: switches.get(rule, bool, True) for rule in switches.values},
        tiers={rule: _tier(tiers, rule) for rule in tiers.values},
        shown_in_full=in_full,
        blacklist=_blacklist(top.section("blacklist"), rules),
        obligation_words=top.phrases("obligation_words", Profile().obligation_words),
        added_words={name: added for name, section in lists.items() if (added := section.phrases("add"))},
        removed_words={name: gone for name, section in lists.items() if (gone := section.phrases("remove"))},
        glossary={term: glossary.get(term, str, "") for term in glossary.values},
        template=Template(top.choice("template", list(Template), Template.FREE)),
        team_rules=team_rules,
        flag_every_row=top.get("flag_every_row", bool, False),
        import_choices=_import_choices(top.section("import")),
    )


def settings_of(profile: Profile) -> dict[str, Any]:
    blacklist: dict[str, list[str]] = {}
    for entry in profile.blacklist:
        blacklist.setdefault(entry.family or EVERY_RULE, []).append(entry.phrase)
    words: dict[str, dict[str, list[str]]] = {}
    for change, lists in (("add", profile.added_words), ("remove", profile.removed_words)):
        for name, entries in lists.items():
            if entries:
                words.setdefault(name, {})[change] = list(entries)
    return {
        "format": FORMAT,
        "name": profile.name,
        "template": profile.template.value,
        "obligation_words": list(profile.obligation_words),
        "flag_every_row": profile.flag_every_row,
        "shown_in_full": list(profile.shown_in_full),
        "rules": dict(profile.switches),
        "tiers": dict(profile.tiers),
        "words": words,
        "blacklist": blacklist,
        "glossary": dict(profile.glossary),
        "team_rules": {rule.name: _stated(rule, but="name") | {"tier": rule.tier} for rule in profile.team_rules},
        "import": _stated(profile.import_choices),
    }


def _stated(record: Any, but: str = "") -> Any:
    """As plain values, without the fields that have their default."""
    if isinstance(record, tuple):
        return [_stated(item) for item in record]
    if not dataclasses.is_dataclass(record):
        return msgspec.to_builtins(record)
    values = ((field, getattr(record, field.name)) for field in dataclasses.fields(record) if field.name != but)
    return {field.name: _stated(value) for field, value in values if value != field.default}


@dataclasses.dataclass(frozen=True, slots=True)
class _Section:
    values: dict[str, Any]
    place: Place

    def fault(self, key: str, problem: str) -> BadSetting:
        return BadSetting((*self.place, key), problem)

    def allow(self, known: Collection[str], what: str) -> "_Section":
        for key in self.values:
            if key in known:
                continue
            if self.place and key in _TOP:
                raise self.fault(key, f"“{key}” belongs at the top of the file, above the first [section]")
            raise self.fault(key, f"there is no {what} “{key}”. {_hint(key, known)}")
        return self

    def get(self, key: str, kind: type, default: Any) -> Any:
        if key in self.values and type(self.values[key]) is not kind:
            raise self.fault(key, f"“{key}” must be {_KINDS[kind]}")
        return self.values.get(key, default)

    def section(self, key: str) -> "_Section":
        return _Section(self.get(key, dict, {}), (*self.place, key))

    def choice(self, key: str, choices: list[str], default: str) -> str:
        value: str = self.get(key, str, default).strip().lower()
        if value not in choices:
            raise self.fault(key, f"“{key}” must be one of {', '.join(choices)}")
        return value

    def phrases(self, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        entries = self.values.get(key, list(default))
        if not isinstance(entries, list):
            raise self.fault(key, f'“{key}” must be a list, such as ["one", "two"]')
        for number, entry in enumerate(entries):
            if not isinstance(entry, str) or not entry.strip():
                raise BadSetting((*self.place, key, number), f"each entry of “{key}” must be words in double quotes")
        return tuple(entries)


def _hint(key: str, known: Collection[str]) -> str:
    if close := difflib.get_close_matches(key.lower()[:100], known, 1, 0.7):
        return f"Did you mean “{close[0]}”?"
    if len(known) <= len(_TOP) + len(_TABLES):
        return f"The choices are {', '.join(known)}"
    return "Check its spelling, and whether the profile was made for a later release"


def _check_format(top: _Section) -> None:
    version = top.get("format", int, None)
    if version is None:
        raise top.fault("format", f"a profile starts with the line “format = {FORMAT}”, and this file has none")
    if version > FORMAT:
        raise top.fault("format", f"it has format {version}, from a later release. Update Requirements Reviewer")
    if version < 1:
        raise top.fault("format", f"there is no format {version}. Write “format = {FORMAT}”")


def _tier(section: _Section, key: str) -> int:
    tier = section.values.get(key, 2)
    if type(tier) is not int or tier not in TIER_NAMES:
        raise section.fault(key, "a tier must be 1 (blocking), 2 (advisory) or 3 (question)")
    return tier


def _blacklist(section: _Section, rules: list[str]) -> tuple[BlacklistEntry, ...]:
    others = [key for key in section.values if key.startswith(_OTHER_FAMILIES)]
    section.allow({EVERY_RULE, *rules, *map(family_of, rules), *others}, "rule")
    entries = (
        BlacklistEntry(normal_phrase(phrase), None if key == EVERY_RULE else family_of(key))
        for key in section.values
        for phrase in section.phrases(key)
    )
    return tuple(dict.fromkeys(entries))


def _team_rules(section: _Section) -> tuple[TeamRule, ...]:
    rules: list[TeamRule] = []
    for name in section.values:
        if len(rules) == MOST_TEAM_RULES:
            raise section.fault(name, f"a profile holds at most {MOST_TEAM_RULES} team rules. Join some of them")
        if not RULE_NAME.fullmatch(name):
            raise section.fault(name, f"the rule name “{name}” may hold only small letters, digits and hyphens")
        rule = section.section(name).allow(("phrases", "message", "tier", "unless", "replacement"), "setting")
        phrases, unless, message = rule.phrases("phrases"), rule.phrases("unless"), rule.get("message", str, "")
        if not phrases or not message.strip():
            raise section.fault(name, f"the rule “{name}” needs both phrases and a message")
        for key, entries in (("phrases", phrases), ("unless", unless)):
            for number, phrase in enumerate(entries):
                if len(phrase.split()) > LONGEST_PHRASE or not phrase.replace("*", "").replace("-", "").strip():
                    problem = f"a phrase of the rule “{name}” must have 1 to {LONGEST_PHRASE} words, not all of them *"
                    raise BadSetting((*rule.place, key, number), problem)
        rules.append(TeamRule(name, phrases, message, _tier(rule, "tier"), unless, rule.get("replacement", str, "")))
    return tuple(rules)


def _import_choices(section: _Section) -> ImportChoices:
    kinds = typing.get_type_hints(ImportChoices)
    choices: dict[str, Any] = {}
    for key in section.allow(kinds, "import choice").values:
        if key == "marks":
            choices[key] = _marks(section)
        elif typing.get_origin(kinds[key]) is tuple:
            choices[key] = section.phrases(key)
        else:
            choices[key] = section.get(key, (*typing.get_args(kinds[key]), kinds[key])[0], None)
            if isinstance(choices[key], int) and choices[key] < 0:
                raise section.fault(key, f"“{key}” cannot be negative")
    return ImportChoices(**choices)


def _marks(section: _Section) -> tuple[Mark, ...]:
    entries = section.values["marks"]
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise section.fault("marks", "each mark must be a section headed [[import.marks]]")
    kinds = typing.get_type_hints(Mark) | {"until": str}
    marks = []
    for number, entry in enumerate(entries):
        mark = _Section(entry, (*section.place, "marks", number)).allow(kinds, "setting")
        if "role" not in entry:
            raise BadSetting(mark.place, "a mark needs a role")
        fields = {key: mark.get(key, kinds[key], None) for key in entry if key != "role"}
        marks.append(Mark(Role(mark.choice("role", list(Role), "")), **fields))
    return tuple(marks)
