"""Parses the command line, runs one command, and turns its errors into a message and an exit status."""

import argparse
import difflib
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from reviewer import __version__
from reviewer.cli import output
from reviewer.host.files import explaining_refusals
from reviewer.host.log import log_crash, start_log
from reviewer.host.visual_cpp import check_visual_cpp
from reviewer.model.errors import ReviewerError

# Each command is a module of this package with `configure(parser)` and `run(arguments) -> int`.
# Only the chosen one is imported, so that no command pays for another's libraries.
_GROUPS = {
    "review a specification": {
        "check": ("check", "report the findings in specifications or projects"),
        "extract": ("extract", "list the requirements found in a specification"),
        "import": ("import_", "create a project, or bring a revision or replies into one"),
        "export": ("export", "write a project's workbook, Word copy or report"),
    },
    "set up for a team": {
        "profile": ("profile", "list the shipped profiles, or print or save one"),
        "rules": ("rules", "list the rules"),
        "models": ("models", "list the models, fetching those that are missing"),
        "classifier": ("classifier", "train the classifier, and share what a project has learned"),
        "bases": ("bases", "build and list the pragmatic check's knowledge bases"),
        "engine": ("engine", "choose and test the engine of the pragmatic check"),
    },
    "study the detectors": {
        "evaluate": ("evaluate", "score the rules on labelled requirements"),
        "calibrate": ("calibrate", "score the pragmatic check, and set its threshold"),
        "ratings": ("ratings", "score the filled-in sheets that rate its rewrites"),
    },
}
COMMANDS = {name: command for group in _GROUPS.values() for name, command in group.items()}
ERROR = 2
_INTERRUPTED = 130
_USAGE = """\
reviewer [FILE]          open the window, on a specification or a project
       reviewer COMMAND ...     work without it; each command has --help"""
_EPILOG = "exit status: 0; 1 when check has a blocking finding; 2 for an error"


def run(arguments: Sequence[str], open_window: Callable[[Path | None], int]) -> int:
    output.prepare_streams()
    start_log()
    try:
        check_visual_cpp()
        with explaining_refusals():
            status = _dispatch(arguments, open_window)
        output.flush()
    except ReviewerError as error:
        output.note(f"reviewer: {error}")
        return ERROR
    except KeyboardInterrupt:
        output.note("reviewer: interrupted.")
        return _INTERRUPTED
    except Exception as error:  # Python's own status, 1, would read as a finding
        if output.is_closed_pipe(error):  # the reader, such as `head`, has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            output.note(f"reviewer: unexpected {type(error).__name__}. The details are in {log_crash(error)}.")
        return ERROR
    return status


def _dispatch(arguments: Sequence[str], open_window: Callable[[Path | None], int]) -> int:
    first = arguments[0] if arguments else None
    if first is None:
        return open_window(None)
    if first not in COMMANDS and not first.startswith("-"):
        if not os.path.exists(first):  # noqa: PTH110 - Path.exists raises on a name that is too long
            close = difflib.get_close_matches(first.lower(), COMMANDS, 1, 0.7)
            hint = f"Did you mean “{close[0]}”?" if close else "`reviewer --help` lists the commands."
            raise ReviewerError(f"There is no file or command “{first}”. {hint}")
        if len(arguments) > 1:
            raise ReviewerError("The window opens one file, with no options. `reviewer --help` lists the commands.")
        return open_window(Path(first))
    command = next((word for word in arguments if word in COMMANDS), first)
    if first not in (command, "-h", "--help", "--version"):
        raise ReviewerError(f"Options go after the command: `reviewer {command} {first} …`.")
    parsed = _parser(first).parse_args(arguments)
    status: int = parsed.run(parsed)
    return status


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="reviewer",
        usage=_USAGE,
        description=_description(),
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"reviewer {__version__}")
    commands = parser.add_subparsers(prog="reviewer", metavar="COMMAND", help=argparse.SUPPRESS, required=True)
    for name, (module_name, summary) in COMMANDS.items():
        # An abbreviated option would stop working when a later release adds a similar one.
        command = commands.add_parser(name, description=f"{summary.capitalize()}.", allow_abbrev=False)
        if name == chosen:
            module = importlib.import_module(f"{__package__}.{module_name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def _description() -> str:
    """argparse can list commands only under one heading."""
    lines = ["Finds ambiguous wording in a requirements specification and helps you settle it."]
    for heading, group in _GROUPS.items():
        lines += ["", f"{heading}:", *(f"  {name:12}{summary}" for name, (_, summary) in group.items())]
    return "\n".join(lines)
