"""Entries for some seats, pictures, and the index that search reads."""

import sqlalchemy as sa
from alembic import op

from allsixes.store import search_index

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("entries", sa.Column("seats", sa.Text))
    op.create_table(
        "pictures",
        sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id"), primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    words = op.create_table(
        "words",
        sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("reader", sa.Integer, primary_key=True),
        sa.Column("words", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    connection = op.get_bind()
    stored = connection.execute(sa.text("SELECT campaign, number, events FROM entries"))
    for batch in stored.partitions(1_000):
        if rows := [row for entry in batch for row in search_index.rows_of_stored(*entry)]:
            connection.execute(words.insert(), rows)
