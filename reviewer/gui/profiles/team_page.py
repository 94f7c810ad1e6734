"""The team's own phrase rules."""

import itertools
import re
from dataclasses import replace

from PySide6.QtWidgets import QFormLayout

from reviewer.gui.profiles.page import PhrasesBox, ProfilePage, tier_box
from reviewer.gui.text import label
from reviewer.gui.widgets import button, column, field, holding, plain_list, row
from reviewer.model.profile import TEAM_RULE_PREFIX, Profile, TeamRule


class TeamPage(ProfilePage):
    title = "&Team rules"

    def __init__(self) -> None:
        super().__init__()
        self._rules: list[TeamRule] = []
        self._shown = -1
        self.list = plain_list("Team rules")
        self.list.setFixedWidth(200)
        self.name, self.message = field("Name"), field("Message", placeholder="What the finding says")
        self.replacement = field("Replacement", placeholder="Optional: offered as a fix")
        self.phrases, self.unless = PhrasesBox("Phrases to flag"), PhrasesBox("Exceptions")
        self.tier = tier_box()
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Name", self.name)
        form.addRow("Flag", self.phrases)
        form.addRow("Except in", self.unless)
        form.addRow("", label("Capitals and hyphens do not count, and a * stands for any one word.", "muted"))
        form.addRow("Message", self.message)
        form.addRow("Replacement", self.replacement)
        form.addRow("Tier", self.tier)
        self._form = holding(form)
        left = column(self.list, row(button("New rule", self.add), button("Remove", self.remove)))
        layout = row(left, self._form, margin=9, spacing=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.list.currentRowChanged.connect(self._turn)
        self.name.editingFinished.connect(self._keep)

    def show_profile(self, profile: Profile) -> None:
        self._show([replace(rule, tier=profile.tiers.get(rule.id, rule.tier)) for rule in profile.team_rules], 0)

    def applied_to(self, profile: Profile) -> Profile:
        self._keep()
        rules = tuple(rule for rule in self._rules if rule.phrases or rule.message)  # not one that was left blank
        ids = {rule.id for rule in rules}
        switches = {rule: on for rule, on in profile.switches.items() if rule in ids or not _is_own(rule)}
        tiers = {rule: tier for rule, tier in profile.tiers.items() if not _is_own(rule)}
        in_full = tuple(rule for rule in profile.shown_in_full if not _is_own(rule))  # a team's rule is never doubted
        return replace(profile, team_rules=rules, switches=switches, tiers=tiers, shown_in_full=in_full)

    def add(self) -> None:
        self._keep()
        self._show([*self._rules, TeamRule(self._free_name("new rule", -1), (), "")], len(self._rules))
        self.name.setFocus()
        self.name.selectAll()

    def remove(self) -> None:
        self._show([rule for number, rule in enumerate(self._rules) if number != self._shown], self._shown)

    def _show(self, rules: list[TeamRule], current: int) -> None:
        self._shown = -1
        self.list.blockSignals(True)
        self._rules = rules
        self.list.clear()
        self.list.addItems([_title(rule.name) for rule in rules])
        self.list.setCurrentRow(min(current, len(rules) - 1))
        self.list.blockSignals(False)
        self._turn()

    def _turn(self) -> None:
        self._keep()
        self._shown = self.list.currentRow()
        rule = self._rules[self._shown] if self._shown >= 0 else TeamRule("", (), "")
        self._form.setEnabled(self._shown >= 0)
        self.name.setText(_title(rule.name))
        self.phrases.show_phrases(rule.phrases)
        self.unless.show_phrases(rule.unless)
        self.message.setText(rule.message)
        self.replacement.setText(rule.replacement)
        self.tier.setCurrentIndex(rule.tier - 1)

    def _keep(self) -> None:
        if self._shown < 0:
            return
        name = self._free_name(self.name.text(), self._shown)
        self._rules[self._shown] = TeamRule(
            name,
            self.phrases.phrases(),
            self.message.text().strip(),
            self.tier.currentIndex() + 1,
            self.unless.phrases(),
            self.replacement.text().strip(),
        )
        self.list.item(self._shown).setText(_title(name))

    def _free_name(self, typed: str, own_place: int) -> str:
        """What was typed, as a name that a file can hold and no other rule has."""
        wanted = "-".join(re.findall(r"[a-z0-9]+", typed.lower())) or "rule"
        taken = {rule.name for number, rule in enumerate(self._rules) if number != own_place}
        names = itertools.chain([wanted], (f"{wanted}-{number}" for number in itertools.count(2)))
        return next(name for name in names if name not in taken)


def _title(name: str) -> str:
    return name.replace("-", " ").capitalize()


def _is_own(rule: str) -> bool:
    return rule.startswith(TEAM_RULE_PREFIX)
