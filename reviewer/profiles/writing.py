"""Writes a profile file. Only the settings that changed are touched, so a team's comments and order stay."""

import os
import re
import tomllib
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from reviewer.host.files import replacing
from reviewer.model.errors import ReviewerError
from reviewer.model.keys import new_key
from reviewer.model.profile import Profile
from reviewer.profiles.reading import MAX_BYTES, parse_profile, profile_text, with_line_feeds
from reviewer.profiles.settings import BadSetting, profile_from, settings_of

_OPENING = "# A profile for Requirements Reviewer. `reviewer profile --example` explains every setting.\n"
# A team's file gains these only when they change.
_OPTIONAL = ("template", "obligation_words", "flag_every_row", "shown_in_full")
_ABOVE_A_HEADING = re.compile(r"^((?:[ \t]*#.*\n){1,200})([ \t]*\[[^\]\n]*\])", re.M)
_MANY_TERMS = 100
_NAMED = 3  # of the entries that a section would lose
_LONGEST_LINE = 80  # a longer list gets a line an entry, which also suits version control


def save_profile(profile: Profile, path: Path, origin: str = "", *, like: Path | None = None) -> str:
    """Keep the comments of the profile at `path`, or else those of `origin`, the text that it was loaded from.

    Ask `lost_by_saving` first. A new file is no more widely readable than `like`.
    """
    text = profile_as_text(profile, _saved_text(path) or origin)
    data = text.encode("utf-8", "replace")
    if len(data) > MAX_BYTES:
        raise ReviewerError(f"A profile may hold {MAX_BYTES // 2**20} MB at most. Shorten its glossary.")
    with replacing(path, like=like) as draft:
        draft.write_bytes(data)
    return text


def lost_by_saving(profile: Profile, path: Path) -> str:
    """What the file at `path` holds that the profile would remove or change; nothing if saving only adds to it."""
    if not (os.path.isfile(path) and path.stat().st_size):  # noqa: PTH113 - Path.is_file raises on a long name
        return ""
    if not (text := _saved_text(path)):
        raise ReviewerError(f"Cannot write {path}: the file of that name cannot be read as a profile. Choose another.")
    try:
        old = settings_of(parse_profile(text, path.name))
    except ReviewerError:
        return "all its settings, which cannot be read because of a fault"
    new, unsaid = settings_of(checked(profile)), settings_of(Profile(name=path.stem))
    parts = []
    for key, value in old.items():
        title = key.replace("_", " ")
        if isinstance(value, dict):
            if lost := list(dict.fromkeys(_missing(value, new[key]))):
                shown = ", ".join(f"“{name[:40]}”" for name in lost[:_NAMED])
                parts.append(f"{title} ({shown}{f' and {len(lost) - _NAMED:,} more' * (len(lost) > _NAMED)})")
        elif value != unsaid[key] and any(_missing({key: value}, new)):
            parts.append(title)
    return ", ".join(parts)


def _missing(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    """The settings, and the entries of lists, that `new` lacks or has otherwise."""
    for key, value in old.items():
        if isinstance(value, dict):
            if any(_missing(value, new.get(key, {}))):
                yield key
        elif _is_words(value):
            kept = set(new.get(key, ()))
            yield from (entry for entry in value if entry not in kept)
        elif key not in new or value not in ("", new[key]):  # a term may gain its definition
            yield key


def _saved_text(path: Path) -> str:
    """The text of the profile at `path`; nothing if there is no file, or one of another kind."""
    try:
        text = profile_text(path)
        return text if "format" in tomllib.loads(with_line_feeds(text)) else ""
    except (ReviewerError, ValueError, RecursionError):
        return ""


def profile_as_text(profile: Profile, earlier: str = "") -> str:
    settings = settings_of(profile)
    wanted = checked(profile)
    try:
        text = _revised(with_line_feeds(earlier) or _OPENING, settings)
        is_faithful = _same(parse_profile(text, profile.name), wanted)
    except (TOMLKitError, ReviewerError, ValueError):
        is_faithful = False
    if not is_faithful:  # a layout that cannot be revised in place: the comments go to the top
        comments = [line.strip() + "\n" for line in earlier.splitlines() if line.lstrip().startswith("#")]
        text = _revised("".join(comments) or _OPENING, settings)
    return text.replace("\n", "\r\n") if "\r\n" in earlier else text


def checked(profile: Profile) -> Profile:
    """The profile as its file would read. Raises where no file could hold it."""
    try:
        return profile_from(settings_of(profile), "Profile")
    except BadSetting as error:
        raise ReviewerError(f"The profile has a fault: {str(error).rstrip('?')}.") from error


def _same(one: Profile, other: Profile) -> bool:
    return settings_of(one) == settings_of(other)


def _revised(text: str, settings: dict[str, Any]) -> str:
    # The library counts the comments above a heading to the section before it, and would add settings below them or
    # delete them with it. So they are taken out, and put back afterwards.
    notes = _ABOVE_A_HEADING.findall(text)
    document = tomlkit.parse(_ABOVE_A_HEADING.sub(r"\2", text))
    old, defaults = document.unwrap(), settings_of(Profile())
    unsaid = {key for key in _OPTIONAL if old and key not in old and settings[key] == defaults[key]}
    unsaid |= {"shown_in_full"} - old.keys() if not settings["shown_in_full"] else set()  # version 0.1 would refuse it
    wanted = {key: value for key, value in settings.items() if key not in unsaid}
    # The library scans a section for each line that it adds, so a long import goes in as text, in place of one line.
    earlier = old.get("glossary")
    terms = {
        term: said for term, said in wanted["glossary"].items() if not isinstance(earlier, dict) or term not in earlier
    }
    stand_in = new_key()
    if len(terms) > _MANY_TERMS:
        wanted["glossary"] = {term: said for term, said in wanted["glossary"].items() if term not in terms} | {
            stand_in: ""
        }
    _revise(document, old, wanted)
    lines = "".join(tomlkit.dumps({term: said}) for term, said in terms.items())
    return _with_notes(tomlkit.dumps(document).replace(f'{stand_in} = ""', lines.rstrip("\n")), notes)


def _with_notes(text: str, notes: list[tuple[str, str]]) -> str:
    place = 0
    for comments, heading in notes:
        found = text.find(f"\n{heading}", place) + 1
        if found:
            text, place = text[:found] + comments + text[found:], found + len(comments)
        else:  # its section is gone
            text = f"{text.rstrip()}\n\n{comments}"
    return text


def _revise(table: MutableMapping[str, Any], old: dict[str, Any], new: dict[str, Any]) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if key not in old:
            if value != {}:
                table[key] = _item(value)
        elif isinstance(value, dict) and isinstance(old[key], dict):
            _revise(table[key], old[key], value)
        elif value != old[key] or type(value) is not type(old[key]):
            if isinstance(table[key], Array) and _is_words(old[key]) and _is_words(value):
                _revise_list(table[key], old[key], value)
            else:
                table[key] = _item(value)


def _revise_list(array: Array, old: list[str], new: list[str]) -> None:
    kept = 0  # the entries that stay keep their lines, and the comments on them
    for entry in old:
        if entry in new[kept:]:
            for added in new[kept : new.index(entry, kept)]:
                array.insert(kept, added)
                kept += 1
            kept += 1
        else:
            del array[kept]
    array.extend(new[kept:])
    if "\n" not in array.as_string() and len(array.as_string()) > _LONGEST_LINE:
        array.multiline(True)


def _item(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.table(all(isinstance(inner, dict) for inner in value.values()))
        for key, inner in value.items():
            table.append(key, _item(inner))
        return table
    item = tomlkit.item(value)
    return item.multiline(True) if isinstance(item, Array) and len(item.as_string()) > _LONGEST_LINE else item


def _is_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(entry, str) for entry in value)
