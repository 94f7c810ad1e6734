"""Loads and saves profile files for a project, which remembers the last one."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QWidget

from reviewer.gui.file_dialogs import ask_for_source, ask_for_target
from reviewer.gui.messages import choose
from reviewer.gui.tasks import run_task
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile
from reviewer.profiles.reading import SUFFIX, parse_profile, profile_text
from reviewer.profiles.shipped import with_loaded
from reviewer.profiles.writing import checked, lost_by_saving, save_profile
from reviewer.review.review import Review

_NAME = "profile file"


@dataclass(frozen=True, slots=True)
class _LastFile:
    path: str = ""
    text: str = ""  # so that saving under another name keeps the team's comments too


class ProfileFiles:
    def __init__(self, review: Review) -> None:
        self._review = review
        self._last = _LastFile()
        with contextlib.suppress(ReviewerError):
            self._last = review.file.recall(_NAME, _LastFile) or _LastFile()

    @property
    def folder(self) -> Path:
        return Path(self._last.path).parent if self._last.path else self._review.file.path.parent

    def load(self, parent: QWidget, current: Profile) -> Profile | None:
        if (path := ask_for_source(parent, "Load a profile", self.folder, "Profiles", [SUFFIX])) is None:
            return None
        text = profile_text(path)
        loaded = with_loaded(current, parse_profile(text, path.name))
        self._remember(str(path), text)
        return loaded

    def save(self, parent: QWidget, profile: Profile) -> Path | None:
        checked(profile)
        proposal = Path(self._last.path).with_suffix(SUFFIX) if self._last.path else self.folder / f"profile{SUFFIX}"
        if (target := ask_for_target(parent, "Save the profile", proposal, "Profiles")) is None:
            return None
        if lost := lost_by_saving(profile, target):
            warning = f"Saving will remove or change what {target.name} holds: {lost}."
            if choose(parent, warning, "Save anyway") is None:
                return None
        origin, project = self._last.text, self._review.file.path
        text = run_task(parent, "Saving the profile", lambda _: save_profile(profile, target, origin, like=project))
        self._remember(str(target), text)
        return target

    def _remember(self, path: str, text: str) -> None:
        self._last = _LastFile(path, text)
        with contextlib.suppress(ReviewerError):  # a project that is open for reading only
            self._review.file.remember(_NAME, self._last)
