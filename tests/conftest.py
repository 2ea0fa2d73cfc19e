import pytest

from tests.local import Local


@pytest.fixture
async def local(tmp_path):
    table = Local(tmp_path)
    await table.open()
    yield table
    await table.close()
