"""Runs Requirements Reviewer from this checkout, in a private environment that it makes when needed.

    python3 installers/run.py [ARGS]         runs `reviewer ARGS`
    python3 installers/run.py test [ARGS]    runs the tests; ARGS go to pytest

Standard library only, and in syntax that an older Python can read far enough to say that it is too old.
"""

import contextlib
import hashlib
import json
import os
import platform
import re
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
WHEELS = ROOT / "installers" / "wheels.json"  # where the pins have wheels; pin.py writes it
LOG = ENVIRONMENT / "pip.log"
ERROR_STATUS = 2  # as the product's own; 1 would read as "the gate failed"
# The product's own checks, which need only the standard library.
LIBRARY_CHECK = """
import sys
sys.path.append(sys.argv[1])
from reviewer.host.qt_libraries import check_qt_libraries
from reviewer.host.visual_cpp import check_visual_cpp
from reviewer.model.errors import ReviewerError
try:
    check_visual_cpp()
    if "qt" in sys.argv:
        check_qt_libraries()
except ReviewerError as error:
    print(error)
"""
# Lines of pip's output. Should its wording change, only the counts suffer.
FETCHED = re.compile(r"^ *(?:Downloading|Using cached|Processing) .*?([^/\\ ]+\.whl)(?: |$)", re.MULTILINE)
FOR_ANOTHER_SYSTEM = re.compile(r"^Ignoring ", re.MULTILINE)
INSTALLING = re.compile(r"^Installing collected packages", re.MULTILINE)
ROUTINE = re.compile(r" *(Collecting|Downloading|Using cached|Processing|Ignoring|Obtaining|Installing collected) ")


class SetupError(Exception):
    """The message names the cause and says what to do."""


class Steps:
    """A numbered line for each step. On a terminal, that line also shows how far the step has come."""

    def __init__(self, count):
        self.count, self.number, self.title, self.drawn = count, 0, None, ""

    def show(self, title, progress=""):
        if title != self.title:
            self.finish()
            self.number, self.title = self.number + 1, title
            if not sys.stderr.isatty():
                say(self.heading())
        if sys.stderr.isatty():
            self.draw(f"{self.heading()}  {progress}")

    def finish(self):
        if self.drawn:
            self.draw(self.heading())
            self.drawn = ""
            say("")

    def heading(self):
        return f"[{self.number}/{self.count}] {self.title}"

    def draw(self, line):
        # Spaces wipe the rest: an older Windows console knows no escape codes.
        print("\r" + line.ljust(len(self.drawn)), end="", file=sys.stderr, flush=True)
        self.drawn = line


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        found = sys.version.split()[0]
        raise SetupError(f"Python 3.11 or later is needed, and this is {found}. Run the command with a newer Python.")
    testing = arguments[:1] == ["test"]
    if testing:
        prepare([PRODUCT_PINS, TEST_PINS], qt_variables={"QT_QPA_PLATFORM": "offscreen"})
    else:
        prepare([PRODUCT_PINS], qt_variables={} if opens_window(arguments) else None)
    # -P keeps the current folder off the import path: it holds the user's files, not our code.
    return hand_over(
        [str(PYTHON), "-P", "-m", *(pytest_command(arguments[1:]) if testing else ["reviewer", *arguments])]
    )


def opens_window(arguments):
    """As `reviewer` and `reviewer FILE` do. No command has a dot in its name."""
    return not arguments or (len(arguments) == 1 and "." in arguments[0] and os.path.isfile(arguments[0]))  # noqa: PTH113


def pytest_command(arguments):
    command = ["pytest", "-c", str(ROOT / "pyproject.toml"), "-n", "auto", "--maxprocesses=8", "--dist=worksteal"]
    # From another folder, pytest would look for the tests there.
    names_tests = any(os.path.exists(word.partition("::")[0]) for word in arguments)  # noqa: PTH110
    return command + arguments + ([] if names_tests or Path.cwd() == ROOT else [str(ROOT / "tests")])


def prepare(wanted, qt_variables=None):
    """`qt_variables` are those that Qt will start with, or None if it will not start."""
    sound = is_sound()
    if sound and all(map(is_installed, wanted)):
        return
    # What would fail after the wait is said before it.
    if not sound:
        check_wheels(json.loads(WHEELS.read_text("utf-8")), *this_system(), this_python())
    check_libraries(qt_variables)
    with only_installer():
        set_up(wanted)


def set_up(wanted):
    anew = not is_sound()
    missing = [pins for pins in wanted if anew or not is_installed(pins)]
    if not missing:  # another launch did it meanwhile
        return
    steps = Steps(anew + 2 * len(missing))
    try:
        if anew:
            say(f"Setting up Requirements Reviewer in {ENVIRONMENT}. This takes a few minutes, once.")
            steps.show("Making a private environment")
            create_environment()
        for pins in missing:
            install(pins, steps)
    finally:
        steps.finish()
    say("Ready.")


def this_system():
    """Its name in wheels.json, and the release by which pip chooses wheels."""
    if WINDOWS:  # by Python's own build, which may be 32-bit, or x86-64 on an ARM processor
        machine = {"win-amd64": "x86_64", "win-arm64": "arm64"}.get(sysconfig.get_platform(), "32-bit")
        return f"Windows {machine}", ""
    if sys.platform == "darwin":
        return f"macOS {platform.machine()}", platform.mac_ver()[0]
    library, release = platform.libc_ver()
    machine = platform.machine() if sys.maxsize > 2**32 else "32-bit"
    return f"{platform.system()} {machine} {'with' if library == 'glibc' else 'without'} glibc", release


def this_python():
    release = sysconfig.get_python_version() + ("t" if sysconfig.get_config_var("Py_GIL_DISABLED") else "")
    return release if sys.implementation.name == "cpython" else f"{release} ({platform.python_implementation()})"


def check_wheels(systems, system, release, python):
    def numbers(version):
        return [int(number) for number in re.findall(r"\d+", version)]

    fault = "Some packages that the product needs are not made for"
    if system not in systems or numbers(release) < numbers(systems[system]["oldest"]):
        known = (f"{name} {it['oldest']} or later" if it["oldest"] else name for name, it in systems.items())
        found = f"{system} {release}".strip()
        raise SetupError("\n  ".join([f"{fault} this Python's system, {found}. They are made for:", *known]))
    pythons = systems[system]["pythons"]
    if python not in pythons:
        at_hand = [fitting for fitting in pythons if shutil.which(f"python{fitting}")]
        command = f"py -{pythons[-1]}" if WINDOWS else f"python{(at_hand or pythons)[-1]}"
        raise SetupError(
            f"{fault} Python {python}. Use one of {', '.join(pythons)}, from python.org if you have none:\n"
            f"  {command} {subprocess.list2cmdline(sys.argv)}"
        )


def check_libraries(qt_variables):
    command = [sys.executable, "-I", "-S", "-B", "-c", LIBRARY_CHECK, ROOT, *([] if qt_variables is None else ["qt"])]
    settings = {**quiet(), "stdout": subprocess.PIPE, "env": {**variables(), **(qt_variables or {})}}
    fault = subprocess.run(command, text=True, check=False, **settings).stdout.strip()
    if fault:
        raise SetupError(fault)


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

    stamp_of(PRODUCT_PINS).unlink(missing_ok=True)
    if ENVIRONMENT.exists():
        shutil.rmtree(ENVIRONMENT)
    venv.create(ENVIRONMENT, symlinks=not WINDOWS)
    # The product is installed as a link to the checkout. Escaped, because Windows reads this file in its code page.
    (site_packages() / "requirements-reviewer.pth").write_text(f"import sys; sys.path.append({str(ROOT)!a})\n")


def site_packages():
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(ENVIRONMENT)}))


def pip_command():
    """Debian and Ubuntu ship Python without ensurepip; the system's pip serves as well."""
    if subprocess.call([PYTHON, "-P", "-m", "ensurepip"], **quiet()) == 0:
        return [PYTHON, "-P", "-m", "pip"]
    if subprocess.call([sys.executable, "-P", "-m", "pip", "--version"], **quiet()) == 0:
        return [sys.executable, "-P", "-m", "pip", "--python", PYTHON]
    raise SetupError("This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv")


def install(pins, steps):
    what = "the packages" if pins == PRODUCT_PINS else "the test tools"
    steps.show(f"Downloading {what}")
    command = [*pip_command(), "install", "--requirement", pins, "--no-deps", "--only-binary=:all:"]
    command += ["--ignore-installed"]  # writes over whatever an interrupted install left
    command += ["--no-user", "--no-input", "--disable-pip-version-check", "--no-warn-script-location"]
    command += ["--progress-bar=off"]
    listed = sum(not line.startswith("#") for line in pins.read_text("utf-8").splitlines())
    before, start = count_installed(), time.monotonic()
    with LOG.open("wb") as log:
        settings = {**quiet(), "stdout": log, "stderr": log, "env": {**variables(), "PYTHONIOENCODING": "utf-8"}}
        with subprocess.Popen(command, **settings) as pip:
            while pip.poll() is None:
                verb, done, total = progress_of(LOG.read_text("utf-8", "replace"), listed, count_installed() - before)
                steps.show(f"{verb} {what}", f"{bar(done, total)}, {time.monotonic() - start:.0f} s")
                time.sleep(0.25)
    if pip.returncode:
        details = [line for line in LOG.read_text("utf-8", "replace").splitlines() if not ROUTINE.match(line)]
        advice = (
            f"The packages could not be installed; the lines above say why, and {LOG} has all that pip said. "
            "Check the network and the free disk space, then run the same command again. "
            "docs/install.md covers proxies and computers with no network."
        )
        raise SetupError("\n".join([*details[-30:], "", advice]))
    steps.show(f"Installing {what}")  # a quick install ends between two looks
    stamp_of(pins).write_bytes(fingerprint(pins))


def progress_of(said, listed, installed):
    """What pip is doing, how many packages it has reached, and of how many."""
    total = listed - len(FOR_ANOTHER_SYSTEM.findall(said))
    if INSTALLING.search(said):
        return "Installing", installed, total
    return "Downloading", len(set(FETCHED.findall(said))), total


def count_installed():
    return len(list(site_packages().glob("*.dist-info")))


def bar(done, total, width=20):
    return f"[{'#' * (width * done // max(total, done, 1)):{width}}] {done} of {total}"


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
