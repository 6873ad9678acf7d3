"""Whether anyone has a way into a seat."""

from sqlalchemy import Connection, func, select, union

from allsixes.store.schema import accounts, entries, tokens

JOINED = "join:"
_OWN_REQUESTS = (JOINED, "account:")


def held_seats(connection: Connection, campaign: str, seats: list[int]) -> set[int]:
    """Those with a token of any kind, a chat account, or a request that would win them back."""
    # A newcomer's seat is stored just before its token, and their request covers that moment.
    requested = (
        select(entries.c.number).where(
            entries.c.campaign == campaign,
            entries.c.number.in_(seats),
            entries.c.request.startswith(prefix),
        )
        for prefix in _OWN_REQUESTS
    )
    holders = (
        select(each.c.seat).where(each.c.campaign == campaign) for each in (tokens, accounts)
    )
    return set(connection.scalars(union(*holders, *requested))) & set(seats)


def count_tokens(connection: Connection, campaign: str, seat: int) -> int:
    of_seat = (tokens.c.campaign == campaign, tokens.c.seat == seat)
    return connection.execute(select(func.count()).select_from(tokens).where(*of_seat)).scalar_one()
