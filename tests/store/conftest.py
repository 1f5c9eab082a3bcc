import pytest

from pusoydos.store import Store


@pytest.fixture
async def store(database):
    opened = await Store.open(database)
    yield opened
    await opened.database.close()
