"""Rule switches and tiers."""

from PySide6.QtWidgets import QCheckBox

from reviewer.gui.profiles.page import ProfilePage, tier_box
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label
from reviewer.gui.widgets import column, row
from reviewer.model.finding import TIER_NAMES
from reviewer.model.profile import Profile
from reviewer.model.rule_info import RuleInfo
from reviewer.review.rulebook import disabled_rules, rules_in, with_shown_in_full, with_switch, with_tier


class RulesPage(ProfilePage):
    title = "&Rules"

    def __init__(self) -> None:
        super().__init__()
        self.rules: list[RuleInfo] = []
        self._tiers: list[int] = []
        self.table = LinesTable("Rules", {"Rule": 0, "Tier": 90, "Shown": 110, "Right in our tests": 130})
        self._in_full: set[str] = set()
        self.in_full = QCheckBox("Show their less likely &findings too")
        self.tier = tier_box()
        self._explanation = label(role="muted")
        self._explanation.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        chooser = row(label("Tier of the selected rules", wrap=False), self.tier, self.in_full, None, spacing=10)
        self.setLayout(column(self.table, chooser, self._explanation, margin=9))
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        self.in_full.clicked.connect(self._show_selected_in_full)
        self.tier.activated.connect(self._move_selected)

    def show_profile(self, profile: Profile) -> None:
        self.rules = list(rules_in(profile).values())
        self._tiers = [rule.tier for rule in self.rules]
        disabled, self._in_full = disabled_rules(profile), set(profile.shown_in_full)
        self._show([rule.id not in disabled for rule in self.rules])
        self._follow_selection()

    def applied_to(self, profile: Profile) -> Profile:
        ticked, disabled = set(self.table.ticked()), disabled_rules(profile)
        for number, (rule, tier) in enumerate(zip(self.rules, self._tiers, strict=True)):
            if (number in ticked) == (rule.id in disabled):
                profile = with_switch(profile, rule.id, number in ticked)
            if tier != profile.tiers.get(rule.id, rule.tier):
                profile = with_tier(profile, rule.id, tier)
            if (rule.id in self._in_full) != (rule.id in profile.shown_in_full):
                profile = with_shown_in_full(profile, rule.id, rule.id in self._in_full)
        return profile

    def _show(self, ticks: list[bool] | None) -> None:
        lines = [
            (
                rule.title,
                TIER_NAMES[tier],
                "In full" if rule.id in self._in_full else "",
                f"{rule.measured.precision:.0%}" if rule.measured else "",
            )
            for rule, tier in zip(self.rules, self._tiers, strict=True)
        ]
        self.table.show_lines(lines, ticks)

    def _follow_selection(self) -> None:
        selected = self.table.selected_lines()
        self.tier.setEnabled(bool(selected))
        self.tier.setCurrentIndex(self._tiers[selected[0]] - 1 if selected else -1)
        self.in_full.setEnabled(bool(selected))
        self.in_full.setChecked(bool(selected) and self.rules[selected[0]].id in self._in_full)
        self._explanation.setText(self.rules[selected[0]].explanation if len(selected) == 1 else "")

    def _show_selected_in_full(self, in_full: bool) -> None:
        selected = {self.rules[number].id for number in self.table.selected_lines()}
        self._in_full = self._in_full | selected if in_full else self._in_full - selected
        self._show(self.table.lines.ticks)

    def _move_selected(self, index: int) -> None:
        for number in self.table.selected_lines():
            self._tiers[number] = index + 1
        self._show(self.table.lines.ticks)
