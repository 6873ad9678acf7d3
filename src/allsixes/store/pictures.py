"""A campaign's pictures, each under the digest of its bytes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from sqlalchemy import Connection, func, select

from allsixes.errors import OverLimit
from allsixes.messages import msg
from allsixes.store.schema import pictures

MAX_TOTAL_MB = 100
LONGEST_SIDE = 1_600


@dataclass(frozen=True)
class Picture:
    data: bytes
    """WebP."""

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()


def add(connection: Connection, campaign: str, new: Iterable[Picture]) -> None:
    fresh = {each.digest: each for each in new if not has(connection, campaign, each.digest)}
    if fresh:
        require_room(connection, campaign, sum(len(each.data) for each in fresh.values()))
    for each in fresh.values():
        connection.execute(pictures.insert(), row_of(campaign, each))


def row_of(campaign: str, new: Picture) -> dict[str, object]:
    return {"campaign": campaign, "digest": new.digest, "size": len(new.data), "data": new.data}


def require_room(connection: Connection, campaign: str, more: int) -> None:
    used = select(func.sum(pictures.c.size)).where(pictures.c.campaign == campaign)
    if (connection.scalar(used) or 0) + more > MAX_TOTAL_MB * 1024**2:
        raise OverLimit(
            msg(
                "A campaign can hold {most} MB of pictures, counting those that were replaced.",
                most=MAX_TOTAL_MB,
            )
        )


def has(connection: Connection, campaign: str, digest: str) -> bool:
    return bool(
        connection.scalar(select(pictures.c.size).filter_by(campaign=campaign, digest=digest))
    )


def read(connection: Connection, campaign: str, digest: str) -> Picture | None:
    data = connection.scalar(select(pictures.c.data).filter_by(campaign=campaign, digest=digest))
    return None if data is None else Picture(bytes(data))
