"""Commands are declared once, beside what they do. The menus, the toolbar and the help page are made from them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from reviewer.gui.workbench import Workbench

Handler = TypeVar("Handler", bound=Callable[..., object])
Test = Callable[[Workbench], object]


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    text: str
    keys: tuple[str, ...]
    run: Callable[[Any], object]
    icon: str = ""
    new_group: bool = False  # a separator stands above it
    for_window: bool = False  # it takes the main window instead of the workbench, and needs no open review
    in_grid: bool = False  # its keys work only while the grid has the focus, since fields need them too
    when: Test | None = None
    checked: Test | None = None


class Menu:
    """A run of commands in one menu. `path` is the menu's title, and then a submenu's if any."""

    def __init__(self, *path: str) -> None:
        self.path = path
        self.commands: list[Command] = []

    def command(self, text: str, *keys: str, name: str = "", **options: Any) -> Callable[[Handler], Handler]:
        """Declare the decorated function as a command. `options` are fields of `Command`."""
        options.setdefault(
            "in_grid", bool(keys) and not (keys[0].startswith(("Ctrl", "Alt")) or _is_function_key(keys[0]))
        )

        def declare(run: Handler) -> Handler:
            self.commands.append(Command(name or run.__name__, text, keys, run, **options))
            return run

        return declare


def _is_function_key(key: str) -> bool:
    last = key.rpartition("+")[2]
    return last.startswith("F") and last[1:].isdigit()


def has_row(workbench: Workbench) -> bool:
    """On another view, the grid's row is out of sight and must not be acted on."""
    return workbench.session.row is not None and workbench.middle.currentIndex() == 0


def has_finding(workbench: Workbench) -> bool:
    return has_row(workbench) and workbench.session.finding is not None
