"""How far the review has come, and where the findings lie. It gives no score."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout

from reviewer.formats.writing.labels import CAVEAT
from reviewer.formats.writing.summary import DECISIONS
from reviewer.gui.pages.bar_chart import LEGEND, Bar, BarChart
from reviewer.gui.panels.outline import section_title
from reviewer.gui.panels.panel import Panel
from reviewer.gui.session import Session
from reviewer.gui.text import label
from reviewer.gui.theme import TIER_GLYPHS, colours
from reviewer.gui.widgets import column
from reviewer.model.finding import TIER_NAMES
from reviewer.model.row import Status
from reviewer.review import columns
from reviewer.review.filtering import ColumnFilter
from reviewer.review.rulebook import OWN_RULE
from reviewer.review.tally import TallyKey


class OverviewPage(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        names = ("Findings settled", "Requirements by status", "Open by tier", "Open by rule", "Open by section")
        self.states, self.statuses, self.tiers, self.rules, self.sections = charts = [BarChart(name) for name in names]
        blocks = [column(label(name, "strong"), chart, spacing=4) for name, chart in zip(names, charts, strict=True)]
        for chart in (self.states, self.statuses, self.tiers):
            chart.setFixedHeight(4 * chart.bar_height() + 2)
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(10)
        for block, place in zip(
            blocks, ((0, 0, 1, 1), (0, 1, 1, 1), (1, 0, 1, 1), (2, 0, 1, 1), (1, 1, 2, 1)), strict=True
        ):
            grid.addLayout(block, *place)
        grid.setRowStretch(2, 1)
        self.setLayout(column(grid, label(f"{LEGEND} {CAVEAT}", "muted"), margin=14))
        self.setFocusProxy(self.states)

    def refresh(self) -> None:
        session, look, only = self.session, colours(), self.session.filter_only
        counts = session.findings.counts()
        every = _by_state(counts)
        self.states.show_bars(
            [
                Bar(state.capitalize(), look.accent, _alone(every, at), partial(only, state=state), f"{every[at]:,}")
                for at, state in enumerate(DECISIONS)
            ]
        )
        self.statuses.show_bars(self._status_bars())
        kinds = [(f"{TIER_GLYPHS[tier]} {name}", look.of_tier(tier), tier) for tier, name in TIER_NAMES.items()]
        by_tier = [
            Bar(
                title,
                colour,
                _by_state(counts, tier=tier, is_light=False),
                partial(only, tiers=(tier,), is_light=False),
            )
            for title, colour, tier in kinds
        ]
        light = Bar("Light, of any tier", look.muted, _by_state(counts, is_light=True), partial(only, is_light=True))
        self.tiers.show_bars([*by_tier, light])
        rules = (session.findings.rules.get(rule, OWN_RULE) for rule in dict.fromkeys(kind.rule for kind in counts))
        by_rule = [
            Bar(
                f"{TIER_GLYPHS[r.tier]} {r.title}",
                look.of_tier(r.tier),
                _by_state(counts, rule=r.id),
                partial(only, rule=r.id),
            )
            for r in rules
        ]
        self.rules.show_bars(sorted(by_rule, key=lambda bar: (-sum(bar.counts), bar.title)))
        sections = dict.fromkeys((row.document, row.imported.section) for row in session.state.live_rows())
        self.sections.show_bars(
            [
                Bar(
                    section_title(session, key),
                    look.accent,
                    _by_state(session.findings.counts(key)),
                    partial(only, section=key),
                )
                for key in sections
            ]
        )

    def _status_bars(self) -> list[Bar]:
        counts = Counter(row.status for row in self.session.state.live_rows())

        def choose(status: Status) -> Callable[[], None]:
            return partial(self.session.filter_only, columns={columns.STATUS: ColumnFilter(values=(status.value,))})

        return [Bar(s.capitalize(), colours().accent, (counts[s], 0, 0), choose(s), f"{counts[s]:,}") for s in Status]


def _by_state(counts: Counter[TallyKey], **wanted: object) -> tuple[int, int, int]:
    totals = [0, 0, 0]
    for kind, count in counts.items():
        if all(getattr(kind, name) == value for name, value in wanted.items()):
            totals[DECISIONS.index(kind.state) if kind.state in DECISIONS else 2] += count
    return totals[0], totals[1], totals[2]


def _alone(counts: tuple[int, int, int], place: int) -> tuple[int, int, int]:
    return counts[0] * (place == 0), counts[1] * (place == 1), counts[2] * (place == 2)
