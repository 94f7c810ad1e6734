"""How a row differs from the imported text, and who did what to it, as HTML."""

from collections.abc import Iterator

from reviewer.gui.explanations import local_time
from reviewer.gui.session import Session
from reviewer.gui.text import difference, html
from reviewer.gui.theme import colours
from reviewer.model.action import Action, Change
from reviewer.model.decision import Decision, Remarks
from reviewer.model.row import Row
from reviewer.model.wording import quoted


def history_page(session: Session, current: Row) -> str:
    def aside(text: str) -> str:
        return html('<p style="color:{}">{}</p>', colours().muted, text)

    sources = ", ".join(session.state.rows[key].id for key in current.derived_from if key in session.state.rows)
    parts = [
        html("<p><b>{}, against the imported text</b></p>", current.id),
        html("<p>{}</p>", difference(current.imported.text, current.text))
        if current.is_edited
        else aside("Unchanged."),
        aside(f"Split or merged from {sources}.") if sources else "",
        html("<p><b>History</b></p>"),
    ]
    actions: list[Action] = []
    session.attempt(lambda: actions.extend(session.review.file.history(current.key)))
    for action in reversed(actions):
        when = f"{action.author}, {local_time(action.time)}{' (undone)' if action.undone else ''}"
        details = [html("<br>{}", line) for change in action.changes for line in _details(change)]
        parts.append(
            html('<p>{}<br><span style="color:{}">{}</span>{}</p>', action.title, colours().muted, when, details)
        )
    if current.imported.text:
        parts.append(
            aside(f"Imported from {session.state.documents[current.document].name}, {current.imported.location}.")
        )
    return html("{}", parts)


def _details(change: Change) -> Iterator[str]:
    before, after = change.before, change.after
    if isinstance(before, Row) and isinstance(after, Row):
        for name in ("text", "id", "rationale", "comment", "status"):
            if (old := getattr(before, name)) != (new := getattr(after, name)):
                yield html("{}{}", "" if name == "text" else f"{name.capitalize()}: ", difference(str(old), str(new)))
    elif isinstance(after, Decision):
        earlier = before if isinstance(before, Decision) else None
        if earlier is None or earlier.state is not after.state:
            yield f"{quoted(after.phrase)}: {after.state}"
        for name in ("note", "severity", "owner", "question"):
            if (old := getattr(earlier.remarks if earlier else Remarks(), name)) != (
                new := getattr(after.remarks, name)
            ):
                yield html("{}: {}", name.capitalize(), difference(old, new))
        for event in after.thread[len(earlier.thread) if earlier else 0 :]:
            yield f"F-{after.number}: {event.title}. {event.text}"
