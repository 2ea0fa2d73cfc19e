"""Restore a local bot's database from a backup."""


async def restore(local, referee, file):
    """Returns what the channels were told."""
    await local.close()
    await referee("db", "restore", file)
    await local.do("!restart")
    await local.app.sender.resume()
    await local.app.sender.idle()
    return local.screen.take()
