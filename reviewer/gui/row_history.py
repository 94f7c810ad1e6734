"""How a row differs from the imported text, and who did what to it, as HTML."""

from collections.abc import Iterator

from reviewer.gui.explanations import local_time
from reviewer.gui.session import Session
from reviewer.gui.text import difference, escaped
from reviewer.gui.theme import colours
from reviewer.model.action import Action, Change
from reviewer.model.decision import Decision, Remarks
from reviewer.model.row import Row
from reviewer.model.wording import quoted


def history_page(session: Session, current: Row) -> str:
    muted = f'style="color:{colours().muted}"'
    sources = ", ".join(session.state.rows[key].id for key in current.derived_from if key in session.state.rows)
    parts = [f"<p><b>{escaped(current.id)}, against the imported text</b></p>"]
    parts.append(
        f"<p>{difference(current.imported.text, current.text)}</p>"
        if current.is_edited
        else f"<p {muted}>Unchanged.</p>"
    )
    parts += [f"<p {muted}>Split or merged from {escaped(sources)}.</p>"] if sources else []
    parts.append("<p><b>History</b></p>")
    actions: list[Action] = []
    session.attempt(lambda: actions.extend(session.review.file.history(current.key)))
    for action in reversed(actions):
        when = f"{escaped(action.author)}, {local_time(action.time)}{' (undone)' if action.undone else ''}"
        details = "".join(f"<br>{line}" for change in action.changes for line in _details(change))
        parts.append(f"<p>{escaped(action.title)}<br><span {muted}>{when}</span>{details}</p>")
    if current.imported.text:
        origin = f"{session.state.documents[current.document].name}, {current.imported.location}"
        parts.append(f"<p {muted}>Imported from {escaped(origin)}.</p>")
    return "".join(parts)


def _details(change: Change) -> Iterator[str]:
    before, after = change.before, change.after
    if isinstance(before, Row) and isinstance(after, Row):
        for name in ("text", "id", "rationale", "comment", "status"):
            if (old := getattr(before, name)) != (new := getattr(after, name)):
                yield ("" if name == "text" else f"{name.capitalize()}: ") + difference(str(old), str(new))
    elif isinstance(after, Decision):
        earlier = before if isinstance(before, Decision) else None
        if earlier is None or earlier.state is not after.state:
            yield escaped(f"{quoted(after.phrase)}: {after.state}")
        for name in ("note", "severity", "owner", "question"):
            if (old := getattr(earlier.remarks if earlier else Remarks(), name)) != (
                new := getattr(after.remarks, name)
            ):
                yield f"{name.capitalize()}: {difference(old, new)}"
        for event in after.thread[len(earlier.thread) if earlier else 0 :]:
            yield escaped(f"F-{after.number}: {event.title}. {event.text}")
