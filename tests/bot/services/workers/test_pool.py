"""A worker imports what the bot itself imports."""

import sys

from bot.services.workers import pool


async def test_a_worker_runs_nothing_from_the_working_folder(tmp_path, monkeypatch):
    folder, checkout = tmp_path / "folder", tmp_path / "checkout"
    folder.mkdir()
    checkout.mkdir()
    for name in ("bot", "engine", "json", "pickle", "sitecustomize"):
        (folder / f"{name}.py").write_text("open('ran', 'w').close()")
    (checkout / "only_here.py").write_text("")
    monkeypatch.setattr(sys, "path", [str(checkout), *filter(None, sys.path)])
    monkeypatch.chdir(folder)
    async with pool.processes():
        for name, file in (("bot", sys.modules["bot"].__file__), ("only_here", str(checkout / "only_here.py"))):
            assert await pool.run(pool.RULES, eval, f"__import__('{name}').__file__") == file
    assert not (folder / "ran").exists()
