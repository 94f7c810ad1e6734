"""Rule switches and tiers."""

from reviewer.gui.profiles.page import ProfilePage, tier_box
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label
from reviewer.gui.widgets import column, row
from reviewer.model.finding import TIER_NAMES
from reviewer.model.profile import Profile
from reviewer.model.rule_info import RuleInfo
from reviewer.review.rulebook import disabled_rules, rules_in, with_switch, with_tier


class RulesPage(ProfilePage):
    title = "&Rules"

    def __init__(self) -> None:
        super().__init__()
        self.rules: list[RuleInfo] = []
        self._tiers: list[int] = []
        self.table = LinesTable("Rules", {"Rule": 0, "Id": 200, "Tier": 90, "Our precision": 110})
        self.tier = tier_box()
        self._explanation = label(role="muted")
        self._explanation.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        chooser = row(label("Tier of the selected rules", wrap=False), self.tier, None)
        self.setLayout(column(self.table, chooser, self._explanation, margin=9))
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        self.tier.activated.connect(self._move_selected)

    def show_profile(self, profile: Profile) -> None:
        self.rules = list(rules_in(profile).values())
        self._tiers = [rule.tier for rule in self.rules]
        disabled = disabled_rules(profile)
        self._show([rule.id not in disabled for rule in self.rules])
        self._follow_selection()

    def applied_to(self, profile: Profile) -> Profile:
        ticked, disabled = set(self.table.ticked()), disabled_rules(profile)
        for number, (rule, tier) in enumerate(zip(self.rules, self._tiers, strict=True)):
            if (number in ticked) == (rule.id in disabled):
                profile = with_switch(profile, rule.id, number in ticked)
            if tier != rule.tier or rule.id in profile.tiers:
                profile = with_tier(profile, rule.id, tier)
        return profile

    def _show(self, ticks: list[bool] | None) -> None:
        lines = [
            (rule.title, rule.id, TIER_NAMES[tier], f"{rule.measured.precision:.2f}" if rule.measured else "")
            for rule, tier in zip(self.rules, self._tiers, strict=True)
        ]
        self.table.show_lines(lines, ticks)

    def _follow_selection(self) -> None:
        selected = self.table.selected_lines()
        self.tier.setEnabled(bool(selected))
        self.tier.setCurrentIndex(self._tiers[selected[0]] - 1 if selected else -1)
        self._explanation.setText(self.rules[selected[0]].explanation if len(selected) == 1 else "")

    def _move_selected(self, index: int) -> None:
        for number in self.table.selected_lines():
            self._tiers[number] = index + 1
        self._show(self.table.lines.ticks)
