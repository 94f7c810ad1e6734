"""Runs Requirements Reviewer from this checkout, in a private environment that it makes when needed.

    python3 installers/run.py [ARGS]         runs `reviewer ARGS`
    python3 installers/run.py test [ARGS]    runs the tests; ARGS go to pytest

Standard library only, and in syntax that an older Python can read far enough to say that it is too old.
"""

import contextlib
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

OLDEST_PYTHON = (3, 11)
WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".environment"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if WINDOWS else "bin/python")
PRODUCT_PINS = ROOT / "installers" / "requirements.txt"
TEST_PINS = ROOT / "installers" / "requirements-dev.txt"
ERROR_STATUS = 2  # as the product's own; 1 would read as "the gate failed"


class SetupError(Exception):
    """The message names the cause and says what to do."""


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        found = sys.version.split()[0]
        raise SetupError(f"Python 3.11 or later is needed, and this is {found}. Run the command with a newer Python.")
    testing = arguments[:1] == ["test"]
    prepare([PRODUCT_PINS, TEST_PINS] if testing else [PRODUCT_PINS])
    # -P keeps the current folder off the import path: it holds the user's files, not our code.
    return hand_over(
        [str(PYTHON), "-P", "-m", *(pytest_command(arguments[1:]) if testing else ["reviewer", *arguments])]
    )


def pytest_command(arguments):
    command = ["pytest", "-c", str(ROOT / "pyproject.toml"), "-n", "auto", "--maxprocesses=8", "--dist=worksteal"]
    # From another folder, pytest would look for the tests there.
    names_tests = any(os.path.exists(word.partition("::")[0]) for word in arguments)  # noqa: PTH110
    return command + arguments + ([] if names_tests or Path.cwd() == ROOT else [str(ROOT / "tests")])


def prepare(wanted):
    if is_sound() and all(map(is_installed, wanted)):
        return
    with only_installer():
        if not is_sound():
            create_environment()
        for pins in wanted:
            if not is_installed(pins):
                install(pins)


def stamp_of(pins):
    """Written last, so an install that was cut short has none."""
    return ENVIRONMENT / f"{pins.stem}.installed"


def fingerprint(pins):
    # An environment does not survive a move of the checkout.
    return hashlib.sha256(os.fsencode(ROOT) + pins.read_bytes()).hexdigest().encode()


def is_installed(pins):
    return stamp_of(pins).is_file() and stamp_of(pins).read_bytes() == fingerprint(pins)


def is_sound():
    """Whether the environment can be kept. After new pins it is made anew, so that it holds those and nothing else."""
    outdated_tools = stamp_of(TEST_PINS).exists() and not is_installed(TEST_PINS)
    return is_installed(PRODUCT_PINS) and not outdated_tools and has_interpreter()


def has_interpreter():
    """False once the Python that made the environment is uninstalled or replaced by another release."""
    try:
        return subprocess.call([PYTHON, "-P", "-c", "import reviewer"], **quiet()) == 0
    except OSError:
        return False


@contextlib.contextmanager
def only_installer():
    """A second launch waits for the first. The system drops the lock when its holder dies."""
    with (ROOT / ".environment.lock").open("a") as file:
        if not try_lock(file):
            say("Waiting for another launch to finish the set-up.")
            while not try_lock(file):
                time.sleep(0.2)
        yield


def try_lock(file):
    try:
        if WINDOWS:
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # a network drive that has no locks
        pass
    return True


def create_environment():
    import venv

    say(f"Setting up Requirements Reviewer in {ENVIRONMENT}. This takes a few minutes, once.")
    stamp_of(PRODUCT_PINS).unlink(missing_ok=True)
    if ENVIRONMENT.exists():
        shutil.rmtree(ENVIRONMENT)
    venv.create(ENVIRONMENT, symlinks=not WINDOWS)
    packages = sysconfig.get_path("purelib", "venv", {"base": str(ENVIRONMENT)})
    # The product is installed as a link to the checkout. Escaped, because Windows reads this file in its code page.
    Path(packages, "requirements-reviewer.pth").write_text(f"import sys; sys.path.append({str(ROOT)!a})\n")


def pip_command():
    """Debian and Ubuntu ship Python without ensurepip; the system's pip serves as well."""
    if subprocess.call([PYTHON, "-P", "-m", "ensurepip"], **quiet()) == 0:
        return [PYTHON, "-P", "-m", "pip"]
    if subprocess.call([sys.executable, "-P", "-m", "pip", "--version"], **quiet()) == 0:
        return [sys.executable, "-P", "-m", "pip", "--python", PYTHON]
    raise SetupError("This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv")


def install(pins):
    say(f"Installing the packages in {pins.name}.")
    command = [*pip_command(), "install", "--requirement", pins, "--no-deps", "--only-binary=:all:"]
    command += ["--ignore-installed"]  # writes over whatever an interrupted install left
    command += ["--no-user", "--no-input", "--disable-pip-version-check", "--no-warn-script-location"]
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=variables()) != 0:
        raise SetupError(
            "The packages could not be installed; the lines above say why. Check the network and the free disk space, "
            "then run the same command again. docs/install.md covers proxies, computers with no network, "
            "and Python releases that are too new for a package."
        )
    stamp_of(pins).write_bytes(fingerprint(pins))


def variables():
    """The user's variables, less those that would mix other packages into the environment."""
    foreign = {"PYTHONHOME", "PYTHONPATH", "PIP_TARGET", "PIP_PREFIX", "PIP_ROOT"}
    return {name: value for name, value in os.environ.items() if name not in foreign}


def quiet():
    return {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": variables()}


def hand_over(command):
    if not WINDOWS:
        os.execve(command[0], command, variables())
    # Windows cannot replace a process. Ctrl+C reaches the child too, which decides how to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env=variables())


def say(message):
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say(f"Cannot set up {ENVIRONMENT}: {error}. Close the product if it is open; the folder must be writable.")
    except KeyboardInterrupt:
        say("Stopped. Run the same command again to finish the set-up.")
        sys.exit(130)
    sys.exit(ERROR_STATUS)
