import uvloop


def pytest_asyncio_loop_factories(config, item):
    """The bot starts its workers on uvloop, whose pipes differ from asyncio's."""
    return {"uvloop": uvloop.new_event_loop}
