"""The tables as they are now. Migrations say how they came to be."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

FORMAT = 7
"""The newest migration. A database past it is refused untouched."""
FORMAT_TABLE = "allsixes_format"

metadata = MetaData()

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False, unique=True),
    Column("game", Text, nullable=False),
    # Set while it is part way in or out: the time after which what is left may be cleared away.
    Column("unlisted", Double),
)

entries = Table(
    "entries",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Text, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("request", Text),
    Column("command", Text, nullable=False),
    # These two repeat what the events say, so that a page of the log is one indexed read.
    Column("public", Boolean, nullable=False),
    Column("target", Integer),
    Column("events", Text, nullable=False),
    # So does this: the players who are told some of it in private, such as " 3 12 ".
    Column("seats", Text),
    Index("entries_by_request", "campaign", "seat", "request", unique=True),
    Index("entries_by_target", "campaign", "target"),
    Index("entries_by_command", "campaign", "command", "number"),
)

words = Table(
    "words",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("reader", Integer, primary_key=True),
    Column("words", Text, nullable=False),
    sqlite_with_rowid=False,
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("as_of", Integer, nullable=False),
    Column("code", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

pictures = Table(
    "pictures",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("size", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("campaign", Text, ForeignKey("campaigns.id")),
    Column("seat", Integer, nullable=False),
    Index("tokens_by_seat", "campaign", "seat"),
)

invitations = Table(
    "invitations",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True),
    Column("token", Text, nullable=False, unique=True),
)

channels = Table(
    "channels",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign", Text, ForeignKey("campaigns.id"), nullable=False),
    Column("posted", Integer, nullable=False),
)

accounts = Table(
    "accounts",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("pings", Boolean, nullable=False),
    Column("language", Text, nullable=False, server_default="en"),
)

seat_requests = Table(
    "seat_requests",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("code", Text, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("until", Double, nullable=False),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("origin", Text, nullable=False),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("checked", Integer, nullable=False),
    Column("told", Text, nullable=False),
    Column("due", Double),
    Column("tries", Integer, nullable=False),
    Column("language", Text, nullable=False, server_default="en"),
)
