"""Has LibreOffice, where it is installed, convert the formats that are not read here."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from reviewer.formats.excel import xlsx
from reviewer.formats.reading import signatures
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import Unreadable, damaged
from reviewer.formats.word import reader as docx

_NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_TIME_LIMIT = 180  # seconds
# A fresh profile that runs no macro and follows no link out of the document.
_SETTINGS = (
    ("Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Common/Security/Scripting", "DisableActiveContent", "true"),
    ("Writer/Content/Update", "Link", "2"),
    ("Calc/Content/Update", "Link", "1"),
)
# Named, so that a damaged file is refused and not taken for plain text.
_FILTERS = ((signatures.COMPOUND_FILE, "MS Word 97"), (signatures.RTF, "Rich Text Format"))


def walk_document(data: bytes, meter: Meter) -> Walk:
    """DOC, RTF and ODT."""
    if data.startswith(signatures.RTF) and not data.rstrip(b"\0 \t\r\n").endswith(b"}"):
        raise damaged()
    return docx.walk(convert(data, "docx", meter), meter)


def walk_workbook(data: bytes, meter: Meter) -> Walk:
    """XLSB and Excel's old XML."""
    return xlsx.walk(convert(data, "xlsx", meter), meter)


def find_program() -> str | None:
    folders = [
        Path(os.environ[name], "LibreOffice", "program")
        for name in ("PROGRAMFILES", "PROGRAMFILES(X86)")
        if name in os.environ
    ]
    folders.append(Path("/Applications/LibreOffice.app/Contents/MacOS"))
    search = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    return shutil.which("soffice", path=search) or shutil.which("libreoffice")


def convert(data: bytes, suffix: str, meter: Meter) -> bytes:
    """The file as "docx" or "xlsx"."""
    advice = f"Open it in {'Word' if suffix == 'docx' else 'Excel'} and save it as {suffix.upper()}"
    program = find_program()
    if program is None:
        raise Unreadable(f"its format is read through LibreOffice, which is not installed. {advice}")
    try:
        with tempfile.TemporaryDirectory(prefix="reviewer-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / "source").write_bytes(data)
            command = [program, f"-env:UserInstallation={_profile(folder).as_uri()}", "--headless", "--norestore"]
            command += [f"--infilter={kind}" for start, kind in _FILTERS if data.startswith(start)]
            if not _run([*command, "--convert-to", suffix, "--outdir", name, str(folder / "source")], meter):
                raise Unreadable(f"LibreOffice did not convert it within {_TIME_LIMIT} seconds. {advice}")
            converted = folder / f"source.{suffix}"
            if not converted.exists():
                raise Unreadable(f"LibreOffice could not open it, so it may be cut off or damaged. {advice}")
            return converted.read_bytes()
    except OSError as error:
        raise Unreadable(f"LibreOffice could not be run ({error.strerror or error}). {advice}") from error


def _profile(folder: Path) -> Path:
    user = folder / "profile" / "user"
    user.mkdir(parents=True)
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, name, value in _SETTINGS
    )
    text = f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    (user / "registrymodifications.xcu").write_text(text, "utf-8")
    return user.parent


def _run(command: list[str], meter: Meter) -> bool:
    """False when the time ran out."""
    quiet = subprocess.DEVNULL
    deadline = time.monotonic() + _TIME_LIMIT
    process = subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True, creationflags=_NO_WINDOW
    )
    try:
        while process.poll() is None and time.monotonic() < deadline:
            meter.walked(0)  # lets the user cancel
            time.sleep(0.05)
        return process.poll() is not None
    finally:
        if process.poll() is None:
            _stop(process)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """The program that we start is only a launcher, so its children must go too."""
    if sys.platform == "win32":
        command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
        subprocess.run(command, capture_output=True, check=False, creationflags=_NO_WINDOW)
    else:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
