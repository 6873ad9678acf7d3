"""With --open, groups that share a server learn nothing of each other."""

from contextlib import closing

import pytest

from allsixes import errors
from allsixes.service import integrity
from allsixes.service.library import MAX_OPEN_CAMPAIGNS, Library
from allsixes.store.schema import campaigns
from tests.files.moves import FIXTURES

EXPORT = (FIXTURES / "exports" / "cogs_1.json").read_bytes()
CHARACTERS = (FIXTURES / "other_tools" / "owlbear.json").read_bytes()


def every_way_in(server, name, host=None):
    """Each from a browser that has been nowhere else."""
    headers = {"x-requested-with": "fetch", "cookie": f"allsixes_host={host}"}
    yield server.post("/campaigns", host, name=name, game="cogs")
    form = {"name": name, "game": "cogs"}
    yield server.http.post(f"{server.url}/campaigns", data=form, headers=headers)
    for file in (EXPORT, CHARACTERS):
        yield server.http.post(f"{server.url}/import?name={name}", content=file, headers=headers)


def test_guests_share_a_name_and_the_host_cannot(serve, tmp_path):
    server = serve("--open")
    first = server.new_table("Heist")
    for answer in every_way_in(server, "Heist"):
        assert answer.status_code == 200
        assert first["campaign"] not in answer.text
    assert {each.status_code for each in every_way_in(server, "heist", server.host)} == {409}

    with closing(Library()) as library, closing(Library(tmp_path / "moved.db")) as moved:
        listed = library.campaigns()
        assert [each.name for each in listed] == ["Heist"] * 5
        assert len({each.name for each in integrity.check(library)}) == 5
        with pytest.raises(errors.Ambiguous, match=first["campaign"]):
            library.open("Heist")
        assert library.open(first["campaign"]).id == first["campaign"]

        library.database.copy_to(tmp_path / "backup.db")
        with closing(Library(tmp_path / "backup.db")) as backup:
            backup.transfer(moved, None)
        assert set(moved.campaigns()) == set(listed)

        library.delete(first["campaign"])
        with pytest.raises(errors.Illegal, match="already a campaign"):
            library.create("Heist", "cogs", {})


def test_a_full_server_refuses_guests_before_anything_else(serve):
    server = serve("--open")
    with closing(Library()) as library:
        with library.database.writing() as connection:
            for number in range(MAX_OPEN_CAMPAIGNS - 1):
                texts = dict.fromkeys(("id", "name", "folded_name"), f"table {number}")
                connection.execute(campaigns.insert(), {**texts, "game": "cogs"})
        assert server.post("/campaigns", None, name="Last", game="cogs").is_success
        refused = [
            *every_way_in(server, "More"),
            server.post("/campaigns", None, name="", game="chess"),
            server.http.post(f"{server.url}/import", content=b"not even JSON"),
        ]
        assert all("it takes 1,000 campaigns" in each.text for each in refused)
        # Two guests may both pass that first check.
        with pytest.raises(errors.OverLimit):
            library.create("More", "cogs", {}, guest=True)
    assert server.post("/campaigns", server.host, name="More", game="cogs").is_success
