from contextlib import closing

import pytest

from allsixes.service.library import Library


@pytest.fixture
def library(migrated):
    with closing(Library()) as library:
        yield library


@pytest.fixture(autouse=True)
def db(either_db):
    return either_db
