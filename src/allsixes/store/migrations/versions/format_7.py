"""The language of each browser that gets notices, and of each chat account."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    for table in ("subscriptions", "accounts"):
        op.add_column(table, sa.Column("language", sa.Text, nullable=False, server_default="en"))
