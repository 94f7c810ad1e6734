from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from reviewer.gui.profiles import files
from reviewer.host.folders import resource
from reviewer.model.profile import BlacklistEntry, Profile, TeamRule, Template
from reviewer.profiles.reading import read_profile
from reviewer.profiles.shipped import NAMES
from reviewer.review import triage

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support propagateSizeHints")

EXAMPLE = resource("profiles", "example.toml")


@pytest.fixture
def edit(analyst):
    """Opens a project, and gives a way to work in the editor and then accept it."""
    analyst.open_rows("The cabin shall stop quickly.", "If the rope slips, the brake shall close.")

    def run(work, command="edit_profile"):
        analyst.expect_dialog(lambda editor: (work(editor), editor.accept()))
        analyst.run(command)
        analyst.wait_for_findings()
        return analyst.session.state.profile

    return run


def choose_file(monkeypatch, path):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))


def test_every_page_lands_in_one_undo_step(analyst, edit):
    def work(editor):
        editor.general.template.setCurrentIndex(1)
        editor.tabs.setCurrentWidget(editor.rules)
        line = [rule.id for rule in editor.rules.rules].index("loophole")
        editor.rules.table.lines.tick([line], False)
        editor.rules.table.selectRow(line)
        editor.rules.tier.activated.emit(2)
        editor.tabs.setCurrentWidget(editor.words)
        editor.words.add.setPlainText("landings\n")
        editor.words.lists.setCurrentRow(1)
        editor.tabs.setCurrentWidget(editor.blacklist)
        editor.blacklist.phrase.setFocus()
        QTest.keyClicks(editor.blacklist.phrase, "Quickly")
        QTest.keyClick(editor.blacklist.phrase, Qt.Key.Key_Return)
        assert editor.isVisible()
        editor.tabs.setCurrentWidget(editor.glossary)
        editor.glossary.term.setText("rope")
        editor.tabs.setCurrentWidget(editor.team)
        editor.team.add()
        editor.team.name.setText("Say car!")
        editor.team.phrases.setPlainText("cabin")
        editor.team.message.setText("It is the car.")
        editor.tabs.setCurrentWidget(editor.reading)
        editor.reading.fields["sheet"].setText("Reqs")

    assert edit(work) == Profile(
        switches={"loophole": False},
        tiers={"loophole": 3},
        blacklist=(BlacklistEntry("quickly"),),
        added_words={"units": ("landings",)},
        glossary={"rope": ""},
        template=Template.EARS,
        team_rules=(TeamRule("say-car", ("cabin",), "It is the car."),),
        import_choices=replace(Profile().import_choices, sheet="Reqs"),
    )
    assert analyst.finding("R-1", "cabin").finding.rule == "team-say-car"
    assert analyst.finding("R-2", "If").finding.rule == "ears-template"
    analyst.press("Ctrl+Z")
    analyst.wait_for_findings()
    assert analyst.session.state.profile == Profile()
    assert "team-say-car" not in {judged.finding.rule for judged in analyst.session.findings.everywhere()}


def test_looking_at_every_page_changes_nothing(analyst, edit):
    example = read_profile(EXAMPLE)
    triage.use_profile(analyst.session.review, example)
    assert edit(lambda editor: [editor.tabs.setCurrentIndex(page) for page in range(editor.tabs.count())]) == example


def test_a_shipped_profile_keeps_the_blacklist(analyst, edit):
    triage.blacklist(analyst.session.review, "quickly")
    profile = edit(lambda editor: editor.shipped.activated.emit(NAMES.index("incose")))
    assert (profile.name, profile.blacklist) == ("INCOSE", (BlacklistEntry("quickly"),))


def test_a_file_that_is_loaded_and_later_saved_elsewhere_keeps_its_comments(analyst, edit, monkeypatch):
    choose_file(monkeypatch, EXAMPLE)
    assert edit(lambda editor: editor.load()) == read_profile(EXAMPLE)
    choose_file(monkeypatch, analyst.folder / "copy")
    edit(lambda editor: (editor.general.name.setText("Ours"), editor.save()))
    expected = EXAMPLE.read_text("utf-8").replace("Lift controls", "Ours")
    assert (analyst.folder / "copy.toml").read_text("utf-8") == expected


@pytest.mark.parametrize("answer", [None, 0])
def test_saving_over_a_teams_file_first_names_what_it_would_lose(analyst, edit, monkeypatch, answer):
    team, asked = analyst.folder / "team.toml", []
    team.write_text('format = 1\n[glossary]\npit = "Below the lowest landing"\n')
    choose_file(monkeypatch, team)
    monkeypatch.setattr(files, "choose", lambda _, text, *choices: asked.append(text) or answer)
    edit(lambda editor: editor.save())
    assert asked == ["Saving will remove or change what team.toml holds: glossary (“pit”)."]
    assert ("pit" in read_profile(team).glossary) == (answer is None)


def test_a_bad_file_is_named_with_its_line(analyst, edit, monkeypatch):
    (analyst.folder / "bad.toml").write_text("format = 1\n[rules]\nlophole = false\n")
    choose_file(monkeypatch, analyst.folder / "bad.toml")
    assert edit(lambda editor: editor.load()) == Profile()
    assert "bad.toml has a fault in line 3" in analyst.take_message()


def test_a_glossary_is_imported_and_edited(analyst, edit, monkeypatch):
    (analyst.folder / "words.csv").write_text("Term,Definition\nquickly,Within 2 s\npit,Below\nrope,Steel\nJo,Author\n")
    choose_file(monkeypatch, analyst.folder / "words.csv")

    def work(editor):
        page = editor.glossary
        analyst.expect_dialog(lambda preview: (preview.table.lines.tick([3], False), preview.accept()))
        page.import_file()
        page.table.selectRow(1)
        page.remove()
        page.table.selectRow(1)
        QTest.keyClick(page.table, Qt.Key.Key_Return)
        page.term.setText("cable")

    assert edit(work, "edit_glossary").glossary == {"quickly": "Within 2 s", "cable": "Steel"}
    assert "quickly" not in {judged.finding.text for judged in analyst.session.findings.everywhere()}


def test_an_unfinished_rule_keeps_the_editor_open_and_cancel_asks_first(analyst, edit):
    def work(editor):
        editor.tabs.setCurrentWidget(editor.team)
        editor.team.add()
        editor.team.phrases.setPlainText("cabin")
        editor.accept()
        assert "needs both phrases and a message" in analyst.take_message()
        assert editor.isVisible()
        analyst.expect_dialog(lambda question: question.defaultButton().click())
        editor.reject()

    analyst.expect_dialog(work)
    analyst.run("edit_profile")
    assert analyst.session.state.profile == Profile()
