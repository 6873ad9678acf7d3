"""Temporary files, by which what is large passes between a client and another process."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import StreamingResponse

from allsixes.messages import msg
from allsixes.service.files.atomic_file import CannotWrite

PIECE = 256 * 1024
"""Bytes sent at a time. Starlette compresses anything smaller than half this on the event loop."""


@contextmanager
def needing_room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotWrite(
            msg("The server can't keep a temporary file: {cause}.", cause=error.strerror)
        ) from None


def _scratch() -> Iterator[Path]:
    with needing_room():
        folder = TemporaryDirectory(prefix="allsixes-", ignore_cleanup_errors=True)
    with folder:
        yield Path(folder.name, "file")


Scratch = Annotated[Path, Depends(_scratch)]
"""A name in a folder that no other user can read, until the answer is sent or abandoned."""


async def _upload(request: Request, path: Scratch) -> Path:
    with needing_room(), path.open("wb") as file:
        async for piece in request.stream():
            await asyncio.to_thread(file.write, piece)
    return path


Upload = Annotated[Path, Depends(_upload)]
"""A route lists this after its check of rights, so that a stranger's body is never read."""


def sent(path: Path, media_type: str, headers: Mapping[str, str] | None = None) -> Response:
    """Unlike a `FileResponse` it offers no ranges, since the next request gets another file."""
    if (size := path.stat().st_size) <= PIECE:
        return Response(path.read_bytes(), headers=headers, media_type=media_type)
    headers = {**(headers or {}), "content-length": str(size)}
    pieces = (_piece(path, start) for start in range(0, size, PIECE))
    return StreamingResponse(pieces, headers=headers, media_type=media_type)


def _piece(path: Path, start: int) -> bytes:
    """Opened each time, so that a client who leaves doesn't leave it open."""
    with path.open("rb") as file:
        file.seek(start)
        return file.read(PIECE)
