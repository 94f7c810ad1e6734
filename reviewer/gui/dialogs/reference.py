"""The help pages: the keys, and the rules."""

from collections.abc import Iterable

from PySide6.QtWidgets import QTextBrowser, QWidget

from reviewer.formats.writing.labels import CAVEAT
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import html, label
from reviewer.gui.theme import TIER_GLYPHS, colours
from reviewer.gui.widgets import Dialog, field, named
from reviewer.model.finding import TIER_NAMES
from reviewer.model.rule_info import RuleInfo

_ABOUT_KEYS = (
    "D and C are commands only in the ID, Requirement and Findings columns. The arrows, Tab, Enter, Home and End "
    "move and select as in Excel. F6 leaves the grid, and Esc returns to it."
)
_OTHER_KEYS = (
    ("Cell editor", "Start a new line", "Alt+Enter"),
    ("Cell editor", "Fill the selected cells with this text", "Ctrl+Enter"),
    ("Findings view", "Close the selected findings", "Ctrl+Enter"),
    ("Findings view", "Reopen the selected findings", "Ctrl+Shift+Enter"),
)
_TIERS = {
    1: "Underlined with a zigzag. Only these can fail a gate.",
    2: "Underlined with dashes. Worth a look, and often fine.",
    3: "Underlined with dots. They ask something about the sentence and give no verdict.",
}


def show_keys(parent: QWidget, lines: list[tuple[str, str, str]]) -> None:
    dialog, search = Dialog(parent, "Keyboard shortcuts", None), field("Find a command", placeholder="Find a command")
    table = LinesTable("Keyboard shortcuts", {"Where": 130, "Command": 0, "Keys": 260})
    lines = [*lines, *_OTHER_KEYS]
    table.show_lines(lines)
    search.textChanged.connect(lambda text: table.show_lines([x for x in lines if text.lower() in " ".join(x).lower()]))
    dialog.lay_out(search, table, label(_ABOUT_KEYS, "muted"))
    dialog.resize(760, 600)
    dialog.run()


def _evidence(rule: RuleInfo) -> str:
    parts = []
    if measured := rule.measured:
        sample = f" of {measured.sample:,}" if measured.sample else ""
        parts.append(f"We measured it right in {measured.precision:.0%}{sample} findings ({measured.source}).")
    if rule.published:
        parts.append(f"Published precision: {rule.published.precision:.0%} ({rule.published.source}).")
    parts += [
        rule.tier_note,
        rule.provenance and f"{rule.provenance.rstrip('.')}.",
        f"Its id in a profile file is {rule.id}.",
    ]
    return " ".join(filter(None, parts))


def show_rules(parent: QWidget, rules: Iterable[RuleInfo], first: str = "") -> None:
    look, listed = colours(), list(rules)
    parts = [html("<p>{}</p>", CAVEAT)]
    for tier, name in TIER_NAMES.items():
        parts.append(
            html('<h2 style="color:{}">{} {}</h2><p>{}</p>', look.of_tier(tier), TIER_GLYPHS[tier], name, _TIERS[tier])
        )
        for rule in (rule for rule in listed if rule.tier == tier):
            parts.append(html('<h3><a name="{}"></a>{}</h3>', rule.id, rule.title))
            parts.append(html("<p>{} {}</p>", rule.explanation, rule.advice))
            parts.append(html('<p style="color:{}">{}</p>', look.muted, _evidence(rule)))
    dialog, page = Dialog(parent, "The rules", None), named(QTextBrowser(openLinks=False), "The rules")
    page.document().setDocumentMargin(14)
    page.setHtml("".join(parts))
    page.scrollToAnchor(first)
    dialog.lay_out(page)
    dialog.resize(780, 620)
    dialog.run()
