"""The help pages: the keys, and the rules."""

from collections.abc import Iterable

from PySide6.QtWidgets import QTextBrowser, QWidget

from reviewer.formats.writing.labels import CAVEAT
from reviewer.gui.explanations import accuracy_of
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import escaped, label
from reviewer.gui.theme import TIER_GLYPHS, colours
from reviewer.gui.widgets import Dialog, field, named
from reviewer.model.finding import TIER_NAMES
from reviewer.model.rule_info import RuleInfo

_TIERS = {
    1: "Underlined with a zigzag. Only these can fail a gate.",
    2: "Underlined with dashes. Worth a look, and often fine.",
    3: "Underlined with dots. They ask something about the sentence and give no verdict.",
}


def show_keys(parent: QWidget, lines: list[tuple[str, str, str]]) -> None:
    dialog, search = Dialog(parent, "Keyboard shortcuts", None), field("Find a command", placeholder="Find a command")
    table = LinesTable("Keyboard shortcuts", {"Menu": 150, "Command": 0, "Keys": 170})
    table.show_lines(lines)
    search.textChanged.connect(lambda text: table.show_lines([x for x in lines if text.lower() in " ".join(x).lower()]))
    dialog.lay_out(
        search, table, label("Keys without Ctrl or Alt work while the grid has the focus. Esc returns there.", "muted")
    )
    dialog.resize(760, 600)
    dialog.run()


def show_rules(parent: QWidget, rules: Iterable[RuleInfo], first: str = "") -> None:
    look, listed = colours(), list(rules)
    parts = [f"<p>{CAVEAT}</p>"]
    for tier, name in TIER_NAMES.items():
        parts.append(f'<h2 style="color:{look.of_tier(tier)}">{TIER_GLYPHS[tier]} {name}</h2><p>{_TIERS[tier]}</p>')
        for rule in (rule for rule in listed if rule.tier == tier):
            facts = accuracy_of(rule)
            parts.append(
                f'<h3><a name="{escaped(rule.id)}"></a>{escaped(rule.title)}</h3>'
                f"<p>{escaped(rule.explanation)} {escaped(rule.advice)}</p>"
                f'<p style="color:{look.muted}">{escaped(facts)}<br>{escaped(rule.id)}. {escaped(rule.provenance)}</p>'
            )
    dialog, page = Dialog(parent, "The rules", None), named(QTextBrowser(openLinks=False), "The rules")
    page.document().setDocumentMargin(14)
    page.setHtml("".join(parts))
    page.scrollToAnchor(first)
    dialog.lay_out(page)
    dialog.resize(780, 620)
    dialog.run()
