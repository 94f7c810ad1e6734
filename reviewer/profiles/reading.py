"""Reads a profile file. Every fault names its line."""

import re
import tomllib
from pathlib import Path

from reviewer.formats.reading.encoding import decode
from reviewer.formats.reading.source import Unreadable, cannot_read, load_source
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile
from reviewer.profiles.lines import line_of
from reviewer.profiles.settings import BadSetting, profile_from

SUFFIX = ".toml"
MAX_BYTES = 2 * 2**20

_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.S)
_ADVICE = {
    "Cannot overwrite": "this is set twice",
    "Cannot declare": "this section appears twice",
    "Invalid value": "the value is unclear. Put text in double quotes, and write true and false in small letters",
    "Expected '=' after a key": 'a setting is written name = value. Put a name that has spaces in "double quotes"',
    "Unclosed array": "a comma or the closing ] of a list is missing, here or just above",
    "Illegal character '\\n'": "a closing quote is missing",
    "Unterminated string": "a closing quote is missing",
    "Unescaped '\\'": "write a backslash twice",
}


def read_profile(path: Path) -> Profile:
    return parse_profile(profile_text(path), path.name)


def profile_text(path: Path) -> str:
    data = load_source(path).data
    if len(data) > MAX_BYTES:
        raise cannot_read(path, f"a profile may hold {MAX_BYTES // 2**20} MB at most. Check that it is the right file")
    try:
        return decode(data)[0]
    except Unreadable as error:
        raise cannot_read(path, f"it is not a profile. Choose a text file that ends in {SUFFIX}") from error


def parse_profile(text: str, file_name: str) -> Profile:
    text = with_line_feeds(text)
    try:
        return profile_from(tomllib.loads(text), Path(file_name).stem)
    except BadSetting as error:
        line, problem = line_of(text, error.place), str(error)
    except tomllib.TOMLDecodeError as error:
        line, problem = _syntax_fault(text, str(error))
    except (RecursionError, ValueError) as error:  # brackets nested too deep, or a number too long
        raise cannot_read(file_name, "it is not a profile. Check that it is the right file") from error
    raise ReviewerError(f"The profile {file_name} has a fault in line {line}: {problem}{'.' * (problem[-1] != '?')}")


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _syntax_fault(text: str, message: str) -> tuple[int, str]:
    lines = text.rstrip().split("\n")
    said = _POSITION.fullmatch(message)
    cause = said[1] if said else message
    line = min(int(said[2]), len(lines)) if said and said[2] else len(lines)
    if re.search(r"(?:^|[=\[,])\s*[“”‘’]", lines[line - 1]):
        return line, 'it has curly quotes. Use straight ones: "'
    if "\xa0" in re.sub(r"\"[^\"]*\"?|'[^']*'?|#.*", "", lines[line - 1]):
        return line, "it has a no-break space, as text from a web page may. Type its spaces again"
    advice = next((advice for start, advice in _ADVICE.items() if cause.startswith(start)), None)
    return line, advice or f"it is not valid TOML ({cause[:1].lower()}{cause[1:]})"
