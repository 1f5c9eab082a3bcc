import base64
import hashlib
import json
import re
from types import SimpleNamespace

from yarl import URL

from pusoydos import PRESETS
from pusoydos.server.config import Config
from pusoydos.server.pages.build import make_build
from pusoydos.server.pages.rendering import load_pages
from tests.support.messages import LANGUAGES, sources
from tests.support.nginx import nginx
from tests.support.site import ServerProcess


async def test_all_that_the_scripts_load_is_kept_as_the_server_has_it(plain):
    async def fetch(path, status=200):
        async with plain.http.get(plain.url + path) as response:
            assert response.status == status, path
            return await response.read()

    build = json.loads(re.match(rb"self.BUILD = (\{.*?\});", await fetch("/service-worker.js"))[1])
    kept = {}
    for pack in ("app", "tl"):
        parts = json.loads(await fetch(f"/static/offline/{build['id']}/{pack}.json"))
        kept |= {address: text for address, _, text in parts}
    for address, digest in build["files"].items():
        assert base64.b64decode(digest[7:]) == hashlib.sha256(await fetch(address)).digest()
    await fetch("/static/offline/0123456789/app.json", 404)
    await fetch(f"/static/offline/{build['id']}/klingon.json", 404)

    scripts = {name: text for name, text in sources().items() if name.startswith("web/static/js")}
    code = "".join(scripts.values())
    wanted = {name.removeprefix("web/static/") for name in scripts} | {"device/kernel.wasm"}
    wanted |= {f"css/{name}.css" for name in re.findall(r'loadStyles\("([\w-]+)"', code)}
    for name in re.findall(r"(?<!function )loadMessages\(([^)]*)\)", code):
        wanted |= {f"locales/{language}/{json.loads(name)}.json" for language in LANGUAGES}
    addresses = {f"{build['assets']}/{path}" for path in wanted}
    addresses |= set(re.findall(r'(?:href|src)="(/static/[^"]+)"', "".join(kept.values())))
    assert addresses - {*kept, *build["files"]} == set()
    assert len([at for at in kept if at.startswith("/tips?lang=tl")]) == len(PRESETS)


def test_a_build_changes_with_what_the_host_writes_into_its_pages():
    configs = Config(database=""), Config(database="", port=1), Config(database="", contact="Ana")
    first, same, other = (make_build(load_pages(config)).id for config in configs)
    assert first == same != other


async def test_in_mid_upgrade_nginx_finds_each_releases_own_files(plain, tmp_path):
    current = SimpleNamespace(port=URL(plain.url).port)
    with (
        ServerProcess(tmp_path / "next.db", module="tests.support.next_release") as later,
        nginx(tmp_path, current, later) as proxy,
    ):
        for url in (plain.url, later.url):
            async with plain.http.get(url) as page:
                [script] = re.findall(r'src="([^"]+/main.js)"', await page.text())
            for _ in range(3):
                async with plain.http.get(proxy.url + script, ssl=proxy.trust) as reply:
                    assert reply.status == 200
                    assert ("nextRelease" in await reply.text()) == (url == later.url)


async def test_the_server_confirms_a_chosen_languages_cookie_and_no_other(plain):
    async with plain.http.post(f"{plain.url}/api/guests", json={}) as welcome:
        token = (await welcome.json())["token"]

    async def cookie(method, path, sent, body=None):
        headers = {"Cookie": f"pusoydos={token}; lang={sent}"}
        async with plain.http.request(method, plain.url + path, json=body, headers=headers) as got:
            return got.cookies.get("lang")

    for chosen, is_set in (("klingon", False), ("tl", True)):
        changed = await cookie("PATCH", "/api/me/preferences", chosen, {"language": chosen})
        assert bool(changed) == bool(await cookie("GET", "/api/me", chosen)) == is_set
    assert (changed.value, changed["max-age"], changed["httponly"]) == ("tl", "31536000", "")
    assert not await cookie("GET", "/api/me", "en")
