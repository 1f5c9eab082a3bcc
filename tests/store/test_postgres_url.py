import asyncio
import shutil
import subprocess

import pytest

from pusoydos.store import Store
from pusoydos.store.database import CannotOpen
from tests.support.postgres import Cluster


@pytest.fixture(scope="module")
def secure():
    """A database behind TLS, and its certificate, which names 127.0.0.1."""
    with Cluster() as cluster:
        data = cluster.folder / "data"
        certify = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
            "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1 "
            "-keyout server.key -out server.crt"
        )
        subprocess.run(certify.split(), cwd=data, check=True, capture_output=True)
        shutil.chown(data / "server.key", data.owner())
        (data / "postgresql.auto.conf").write_text("ssl = on")
        cluster.stop()
        cluster.start()
        yield cluster.new_database(), data / "server.crt"


async def is_encrypted(url):
    database = (await Store.open(url)).database
    try:
        await database.keep_in_touch(print)
        return (await database.read("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))[0][
            0
        ]
    finally:
        await database.close()


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require&channel_binding=require",
        "sslmode=require&channel_binding=prefer&connect_timeout=10",
        "sslmode=verify-full&sslrootcert=system",
        "ssl=true&keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=5",
        "gssencmode=disable&options=-c%20work_mem%3D8MB&application_name=mine",
    ],
)
async def test_a_providers_url_opens(secure, query, monkeypatch):
    url, certificate = secure
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert await is_encrypted(f"{url}?{query}")


@pytest.mark.parametrize("query", ["sslrootcert=system", "sslmode=require&channel_binding=require"])
async def test_asking_for_a_known_server_refuses_an_unknown_one(secure, query):
    with pytest.raises(CannotOpen, match="certificate verify failed"):
        await Store.open(f"{secure[0]}?{query}")


async def test_channel_binding_trusts_the_certificate_that_the_url_names(secure):
    url, certificate = secure
    query = f"?channel_binding=require&sslrootcert={certificate}"
    assert await is_encrypted(url + query)
    with pytest.raises(CannotOpen, match="Hostname mismatch"):
        await Store.open(url.replace("127.0.0.1", "localhost") + query)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("connect_timeout=soon", "whole number of seconds"),
        ("pgbouncer=true", "direct connection"),
        ("gssencmode=require", "not supported"),
        ("colour=blue", "colour"),
    ],
)
async def test_what_cannot_be_honoured_is_named(secure, query, cause):
    with pytest.raises(CannotOpen, match=cause):
        await Store.open(f"{secure[0]}?{query}")


async def test_a_server_that_never_answers_is_given_up():
    held = []
    async with await asyncio.start_server(lambda _, w: held.append(w), "127.0.0.1", 0) as mute:
        port = mute.sockets[0].getsockname()[1]
        with pytest.raises(CannotOpen, match="no answer"):
            await Store.open(f"postgresql://127.0.0.1:{port}/site?connect_timeout=1")
        held[0].close()
