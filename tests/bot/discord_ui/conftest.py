import pytest_asyncio

from tests.support.fake_discord import BotProcess, FakeDiscord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord():
    async with FakeDiscord() as discord:
        yield discord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(discord):
    async with BotProcess(discord, "run") as bot:
        yield bot
