import pytest

from bot.services.workers import pool


@pytest.fixture
async def workers():
    async with pool.processes():
        yield
