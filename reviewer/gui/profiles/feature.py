"""The profile's commands."""

from reviewer.gui.commands import Menu
from reviewer.gui.workbench import Workbench
from reviewer.review import triage

MENU = Menu("&Tools")
MENUS = (MENU,)


def attach(workbench: Workbench) -> None:
    """The profile adds no panel."""


@MENU.command("Pr&ofile…", new_group=True)
def edit_profile(workbench: Workbench) -> None:
    _edit(workbench, at_glossary=False)


@MENU.command("&Glossary…")
def edit_glossary(workbench: Workbench) -> None:
    _edit(workbench, at_glossary=True)


def _edit(workbench: Workbench, at_glossary: bool) -> None:
    from reviewer.gui.profiles.editor import ProfileEditor  # with the TOML library, which the start can do without

    session = workbench.session
    documents = session.state.documents
    document = documents[session.row.document] if session.row else next(iter(documents.values()), None)
    editor = ProfileEditor(workbench, session.review, document)
    if at_glossary:
        editor.tabs.setCurrentWidget(editor.glossary)
        editor.glossary.term.setFocus()
    if editor.run() and editor.profile() != session.state.profile:
        session.store(triage.use_profile, session.review, editor.profile())
