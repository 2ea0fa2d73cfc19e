"""PostgreSQL URLs as hosts spell them, and what a server makes of them."""

import asyncio
import os
import socket

import pytest

from bot.config import Config, SetupError, Unreachable, parse_url
from bot.store import postgres
from tests.support.databases import SERVER, needs_postgres, run_sql

URL = "postgres://me:secret@127.0.0.1/games"
CERTIFICATE = os.environ.get("TEST_POSTGRES_CERTIFICATE")
ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
CHECKED = {"sslmode": "verify-full", "sslrootcert": "system"}
needs_certificate = pytest.mark.skipif(not CERTIFICATE, reason="needs the server of .ci/postgres")


@pytest.fixture(autouse=True)
def no_settings_of_the_developers(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("PGSSLMODE", "PGSSLROOTCERT"):
        monkeypatch.delenv(name, raising=False)


async def refusal(typed):
    """The words of a failure that waiting would not cure."""
    with pytest.raises(SetupError) as caught:
        await run_sql(parse_url(typed), "SELECT 1")
    assert not isinstance(caught.value, Unreachable)
    assert "secret" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ssl=true", CHECKED),
        ("SSL=True", CHECKED),
        ("ssl=1&sslmode=prefer", CHECKED),
        ("sslrootcert=System", CHECKED),
        ("sslmode=require&sslrootcert=system", CHECKED),
        ("sslMode=VERIFY_FULL", CHECKED),
        ("sslmode=verify-full&ssl=require", CHECKED),
        ("sslmode=verify-full&sslmode=prefer", CHECKED),
        ("ssl=true&sslrootcert=CA.pem", {"sslmode": "verify-full", "sslrootcert": "CA.pem"}),
        ("sslrootcert=CA.pem", {"sslmode": "verify-ca", "sslrootcert": "CA.pem"}),
        ("ssl=require", {"sslmode": "require"}),
        ("ssl-mode=REQUIRED", {"sslmode": "require"}),
        ("sslmode=no-verify", {"sslmode": "require"}),
        ("ssl=true&sslmode=no-verify", {"sslmode": "require"}),
        ("ssl=false", {"sslmode": "disable"}),
        ("ssl=0&sslmode=disable", {"sslmode": "disable"}),
        ("schema=public&keepalives=1&application_name=Ref", {"application_name": "Ref"}),
    ],
)
def test_postgres_parameters_are_translated(typed, meant):
    assert parse_url(f"{URL}?{typed}").query == meant


def test_an_authority_that_the_operator_installed_is_not_replaced_by_the_systems(tmp_path):
    (tmp_path / ".postgresql").mkdir()
    (tmp_path / ".postgresql/root.crt").touch()
    assert parse_url(f"{URL}?sslmode=verify-full").query == {"sslmode": "verify-full"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ssl=secret", "ssl must be true, false or one of"),
        ("sslmod=verify-full", "'sslmod' is not known"),
        ("ssl=true&sslmode=disable", "both on and off"),
        ("ssl=false&sslmode=require", "both on and off"),
        ("sslmode=no-verify&sslrootcert=system", "sslmode says not to"),
        ("sslrootcert=system&sslcrl=revoked.pem", "sslcrl works only"),
        ("pgbouncer=true", "direct URL"),
    ],
)
def test_a_bad_postgres_parameter_is_named(typed, cause):
    with pytest.raises(SetupError, match=cause) as caught:
        parse_url(f"{URL}?{typed}")
    assert "secret" not in str(caught.value)


def test_an_impossible_port_is_named():
    with pytest.raises(SetupError, match="port must be"):
        parse_url("postgres://127.0.0.1:654321/games")


def test_channel_binding_is_not_dropped_in_silence(settings):
    settings(DATABASE_URL=f"{URL}?sslmode=require&channel_binding=require")
    assert "channel_binding=require is ignored" in Config.read().caution
    settings(DATABASE_URL=f"{URL}?sslmode=verify-full&channel_binding=require")
    assert Config.read().caution is None


@pytest.mark.parametrize(("code", "waits"), [(socket.EAI_AGAIN, True), (socket.EAI_NONAME, False)])
async def test_a_silent_name_server_is_waited_for_and_an_unknown_host_is_not(monkeypatch, code, waits):
    async def connect(*arguments, **options):
        raise socket.gaierror(code, "no address")

    monkeypatch.setattr("asyncpg.connect", connect)
    with pytest.raises(ConnectionError, match="name was not found") as caught:
        await postgres.dial(parse_url(URL))
    assert isinstance(caught.value, postgres.Away) == waits


@pytest.mark.parametrize("typed", ["ssl=true", "sslmode=no-verify", "sslrootcert=system"])
async def test_a_server_without_tls_is_refused(typed):
    async def decline(reader, writer):
        await reader.readexactly(8)
        writer.write(b"N")
        writer.close()

    async with await asyncio.start_server(decline, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        assert "does not offer" in await refusal(f"postgres://me:secret@127.0.0.1:{port}/games?{typed}")


@needs_certificate
@pytest.mark.parametrize(
    ("typed", "encrypted"),
    [("sslmode=no-verify", True), ("ssl=false", False), (f"ssl=true&sslrootcert={CERTIFICATE}", True)],
    ids=["unchecked", "off", "checked"],
)
async def test_postgres_connects_as_asked(typed, encrypted):
    assert await run_sql(parse_url(f"{SERVER}?{typed}"), ENCRYPTED) == [(encrypted,)]


@needs_certificate
@pytest.mark.parametrize("typed", ["ssl=true", "sslrootcert=system", "sslmode=require&sslrootcert=system"])
async def test_postgres_is_believed_only_if_the_system_trusts_it(monkeypatch, typed):
    assert "certificate was not accepted" in await refusal(f"{SERVER}?{typed}")
    monkeypatch.setenv("SSL_CERT_FILE", CERTIFICATE)
    assert await run_sql(parse_url(f"{SERVER}?{typed}"), ENCRYPTED) == [(True,)]
    assert "mismatch" in await refusal(f"{SERVER.replace('127.0.0.1', 'localhost')}?{typed}")


@needs_postgres
async def test_postgres_names_what_is_wrong_with_a_url():
    assert '"colour". Take it out' in await refusal(f"{SERVER}?colour=red")
    assert "does not exist" in await refusal(f"{SERVER}_misspelt")
    assert "sslrootcert names gone.pem" in await refusal(f"{SERVER}?sslrootcert=gone.pem")


@needs_certificate
async def test_a_wrong_postgres_password_is_not_waited_for():
    assert "password authentication failed" in await refusal(SERVER.replace("referee@", "guarded:secret@"))
