"""Unwraps the blocks that MkDocs, MyST and GitHub add to Markdown, which plain Markdown takes for code or for text."""

import html
import re
from dataclasses import dataclass

_ANY = re.compile(r"^[ \t>]*(?:!!!|\?\?\?|===|:::|[`~]{3,}\{|\[[!^])", re.M)
_ADMONITION = re.compile(r'(?:!!!|\?\?\?\+?) ([\w -]*)(?:"(.*)")?|===[+!]? ()"(.*)"')
_FENCE = re.compile(r"(`{3,}|~{3,}|:{3,}) ?(\{?)([\w:-]*)\}?(.*)")
_OPTION = re.compile(r":([\w-]+):(.*)")
_ALERT = re.compile(r"(?<=^> )\[!([A-Z]+)\]$")
_FOOTNOTE = re.compile(r"(\[\^[\w-]{1,40}\]):(.*)")
_NOT_PROSE = re.compile(
    r"code.*|sourcecode|literalinclude|toctree|math|raw|eval-rst|mermaid|(?:plant|need)?uml|graphviz"
)


@dataclass(slots=True)
class _OpenFence:
    fence: str
    is_code: bool
    id: str = ""  # of a sphinx-needs item, until its text begins
    has_text: bool = False


def without_directives(text: str) -> tuple[str, dict[str, str]]:
    """The text, in which each line keeps its number, and the footnotes by their marks."""
    footnotes: dict[str, str] = {}
    if not _ANY.search(text):
        return text, footnotes
    lines: list[str] = []
    fences: list[_OpenFence] = []
    depth = 0  # of the admonitions and tabs, whose bodies are indented
    for indented in text.split("\n"):
        line = indented.replace("\t", "    ", depth) if indented.startswith("\t") else indented
        if line.strip():
            depth = min(depth, (len(line) - len(line.lstrip(" "))) // 4)
        line = line[4 * depth :]
        words, inner = line.strip(), fences[-1] if fences else None
        if inner and words.startswith(inner.fence) and not words.strip(inner.fence[0]):
            line = line if fences.pop().is_code else ""
        elif inner and inner.is_code:
            pass
        elif found := _FENCE.fullmatch(words):
            is_directive = bool(found[2] or found[1][0] == ":") and not _NOT_PROSE.fullmatch(found[3])
            if is_directive or found[1][0] not in found[4]:  # else it is a span of code within one line
                fences.append(_OpenFence(found[1], not is_directive))
            line = _title(found[3], found[4]) if is_directive else line
        elif found := _ADMONITION.fullmatch(line.rstrip()):
            line, depth = _title(found[1] or "", found[2] or found[4] or ""), depth + 1
        elif found := _FOOTNOTE.match(line):
            footnotes[found[1]], line = found[2].strip(), ""
        elif inner and words and not inner.has_text:
            line = _opening(inner, line)
        lines.append(_ALERT.sub(lambda alert: _title(alert[1], ""), line))
    return "\n".join(lines), footnotes


def _title(kind: str, title: str) -> str:
    """An HTML comment ends with its line, so the title cannot run on into the text below it."""
    if kind.strip().lower() in ("note", "example"):
        return f"{kind.strip().capitalize()}:"
    return f"<!-- -->{html.escape(title.strip())}"


def _opening(directive: _OpenFence, line: str) -> str:
    """A directive's options come first. Its id goes before its text, as an author would type it."""
    if option := _OPTION.fullmatch(line.strip()):
        directive.id = option[2].strip() if option[1] == "id" else directive.id
        return ""
    directive.has_text = True
    return f"{directive.id}: {line.strip()}" if directive.id else line
