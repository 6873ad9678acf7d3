"""The dated copies that a server keeps by itself: one for each of the last days of play."""

import glob
import logging
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from allsixes.errors import Error
from allsixes.messages import Words, msg
from allsixes.service.files.atomic_file import CannotWrite, new_file
from allsixes.service.library import Library

KEPT = 7
EVERY = 3600.0
SPARE_MB = 100
"""Left free on the disk, so that a backup never takes the room that the next roll needs."""

_DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
_ABANDONED = 24 * 3600


class Backup(NamedTuple):
    path: Path
    at: datetime


class Backups:
    kept = KEPT

    def __init__(self, library: Library, copy: Callable[[Path], None] | None = None) -> None:
        """`copy` stands in for the database's own `copy_to`."""
        self._copy = copy or library.database.copy_to
        self._library = library
        self._database = library.database
        self.folder = _folder(library.database.path)
        """None if they are turned off."""
        self.trouble: Words = ""
        """Why the last one was skipped."""

    def newest(self) -> Backup | None:
        with suppress(OSError):
            for path in self._files()[-1:]:
                return Backup(path, datetime.fromtimestamp(path.stat().st_mtime, UTC))
        return None

    def catch_up(self) -> None:
        """Makes or renews the copy for the day of the last play, if there is more to keep."""
        try:
            self._catch_up()
            self.trouble = ""
        except (Error, OSError) as error:
            cause = error.message if isinstance(error, Error) else self._refused(error)
            self.trouble = msg("The automatic backup was skipped. {cause}", cause=cause)
            logging.getLogger("allsixes").warning("%s", self.trouble)

    def _catch_up(self) -> None:
        began, newest = datetime.now(UTC), self.newest()
        played = self.folder and self._library.last_added_to()
        if not (self.folder and played) or (newest and newest.at > played):
            return
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._clear_drafts(self.folder)
        if shutil.disk_usage(self.folder).free < self._database.size() + SPARE_MB * 1024**2:
            raise CannotWrite(msg("The disk with {path} is nearly full.", path=self.folder))
        # Named for the day of play, so that a start a week later completes that evening's copy.
        path = self.folder / f"{self._database.name}-{min(played, began).astimezone():%Y-%m-%d}.db"
        with new_file(path, replace=True, backup=True) as draft:
            self._copy(draft)
            # What is played while it is copied counts as after it.
            os.utime(draft, (began.timestamp(),) * 2)
        for old in self._files()[:-KEPT]:
            # One that is open is being played from.
            if not old.with_name(f"{old.name}-wal").exists():
                old.unlink(missing_ok=True)

    def _files(self) -> list[Path]:
        pattern = f"{glob.escape(self._database.name)}-{_DATE}.db"
        return sorted(self.folder.glob(pattern)) if self.folder else []

    def _refused(self, error: OSError) -> Words:
        return msg("Can't write {path}: {cause}.", path=self.folder, cause=error.strerror)

    @staticmethod
    def _clear_drafts(folder: Path) -> None:
        """Those of a server that was killed as it copied."""
        for draft in folder.glob(".allsixes-*.part*"):
            if time.time() - draft.stat().st_mtime > _ABANDONED:
                draft.unlink(missing_ok=True)


def _folder(database: Path | None) -> Path | None:
    given = os.environ.get("ALLSIXES_BACKUPS", "").strip()
    if given.lower() == "off":
        return None
    if given:
        return Path(os.path.expanduser(given)).absolute()  # noqa: PTH111 - Path's can raise
    return (database.parent if database else user_data_path("allsixes", False)) / "backups"
