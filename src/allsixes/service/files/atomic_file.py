"""A file appears whole or not at all, and replaces another only when told to."""

import os
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from allsixes.errors import Error
from allsixes.messages import msg
from allsixes.service.files.json_input import SQLITE_HEADER
from allsixes.store import open_files

_BYTES_TO_A_SYNC = 2 * 1024**2


class CannotWrite(Error):
    code = "cannot_write"


@contextmanager
def new_file(path: Path, *, replace: bool = False, backup: bool = False) -> Iterator[Path]:
    """Gives a path to fill. It takes `path`'s name only once it is safely on the disk.

    Only a `backup` may replace a database, and then only one that no program has open.
    """
    draft = path.parent / f".allsixes-{secrets.token_hex(4)}.part"
    try:
        if path.is_dir():
            raise CannotWrite(msg("{path} is a folder. Give the name of a file.", path=path))
        if path.exists() and not path.is_file():
            raise CannotWrite(msg("{path} is a device, so it was left alone.", path=path))
        if _is_in_use(path) or (not backup and _is_database(path)):
            raise CannotWrite(
                msg("{path} is a database, or part of one, so it was left alone.", path=path)
            )
        if not replace and os.path.lexists(path):
            raise FileExistsError
        draft.touch(exist_ok=False)
        yield draft
        _flush(draft)
        if replace:
            draft.replace(path)
        else:
            _claim(draft, path)
    except FileExistsError:
        raise CannotWrite(
            msg("{path} already exists. Choose another name, or add --force.", path=path)
        ) from None
    except OSError as error:
        raise CannotWrite(
            msg("Can't write {path}: {cause}.", path=path, cause=error.strerror)
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def fill(path: Path, parts: Iterable[str | bytes]) -> None:
    """Synced as it grows, since a large file sent to the disk at once holds up every commit."""
    with path.open("wb") as file:
        unsynced = 0
        for part in parts:
            unsynced += file.write(part.encode() if isinstance(part, str) else part)
            if unsynced > _BYTES_TO_A_SYNC:
                os.fsync(file.fileno())
                unsynced = 0


def _is_in_use(path: Path) -> bool:
    """A database that any program has open would be corrupted by a new file among its own."""
    if open_files.database_of(path):
        return True
    name = str(open_files.real(path))
    stems = [name.removesuffix(ending) for ending in open_files.SIDE_FILES if name.endswith(ending)]
    return os.path.lexists(f"{name}-wal") or any(_is_database(Path(stem)) for stem in stems)


def _is_database(path: Path) -> bool:
    if open_files.database_of(path):
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    return False


def _flush(path: Path) -> None:
    with path.open("ab") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":
            import fcntl

            # There, fsync stops at the drive's cache. Some file systems can do no better.
            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _claim(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        # A memory stick may have no hard links.
        path.touch(exist_ok=False)
        draft.replace(path)
