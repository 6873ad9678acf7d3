"""Every way in which the product says no. A refusal changes nothing."""

import re
from collections.abc import Iterable

from allsixes.messages import Phrase, Words

_LONGEST = 2_000
_LONG_NUMBER = r"(\d{18})\d{100,}|((?:,\d{3}){6})(?:,\d{3}){30,}"


class Error(Exception):
    """The base of every refusal. `code` is for programs, the message for people."""

    code = "refused"

    def __init__(self, message: Words = "", *, fields: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.message = message
        mentioned = message.fields if isinstance(message, Phrase) else ()
        self.fields = tuple(dict.fromkeys((*mentioned, *fields)))
        """The command's fields that are at fault, or that would put it right."""

    @property
    def args(self) -> tuple[str]:  # type: ignore[override]
        """Programs read this as they do any exception's, and expect text."""
        return (str(self),)

    def __reduce__(self) -> tuple[object, ...]:
        """Without `__init__`, whose arguments differ between subclasses."""
        return Exception.__new__, (type(self),), vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __str__(self) -> str:
        """Whatever input the message repeats, it can be encoded and is short enough to read."""
        words = re.sub(_LONG_NUMBER, r"\1\2...", str(self.message))
        if len(words) > _LONGEST:
            words = f"{words[:200]}...{words[-200:]}"
        return words.encode(errors="backslashreplace").decode().replace("\0", "\\x00")


class Invalid(Error):
    """The input makes no sense, whatever the state of play."""

    code = "invalid"


class Missing(Invalid):
    """One of its `fields` is needed, and was left out."""


class OverLimit(Invalid):
    code = "over_limit"


class NotFound(Error):
    code = "not_found"


class Ambiguous(Error):
    code = "ambiguous"


class Illegal(Error):
    """The input is well formed, but the rules or the state of play don't allow it."""

    code = "illegal"


class Forbidden(Error):
    """Someone else may do this, but not this seat."""

    code = "forbidden"


class GameMissing(Error):
    code = "game_missing"


class StorageError(Error):
    code = "storage"


class Locked(StorageError):
    code = "locked"


class ReadOnly(StorageError):
    code = "read_only"


class Damaged(StorageError):
    code = "damaged"


class TooNew(StorageError):
    code = "too_new"
