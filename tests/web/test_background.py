import os
from contextlib import closing

import pytest

from allsixes.errors import NotFound
from allsixes.service.library import Library
from allsixes.web.background import Background


def newest_entry(library, name):
    return library.open(name).view().number, os.getpid()


def test_work_gets_the_same_database_in_another_process(migrated, either_db, monkeypatch):
    monkeypatch.delenv("ALLSIXES_DB")
    with closing(Library(either_db)) as library, closing(Background(library)) as background:
        library.create("Heist", "shoes", {})
        number, process = background.run(newest_entry, "Heist")
        assert (number, process == os.getpid()) == (1, False)
        with pytest.raises(NotFound, match="no campaign called"):
            background.run(newest_entry, "Picnic")
