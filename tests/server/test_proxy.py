import os
import re
import shutil
import ssl
import subprocess
from contextlib import suppress

import httpx

from tests.support.api import Api, events_of
from tests.support.programs import ROOT, eventually, free_port, need


def test_forwarded_headers_are_believed_only_when_configured(serve):
    claim = {"X-Forwarded-Proto": "https"}
    assert Api.at(serve().url).start(headers=claim)["url"].startswith("http://")
    assert (
        Api.at(serve(None, "--trust-proxy", "127.0.0.1").url)
        .start(headers=claim)["url"]
        .startswith("https://")
    )


def test_the_documented_caddyfile_serves_https_with_streams_links_and_cookies(serve, tmp_path):
    caddy = need(shutil.which("caddy"), "Install Caddy: apt install caddy")
    server, site = serve(None, "--trust-proxy", "127.0.0.1"), f"https://127.0.0.1:{free_port()}"
    documented = re.search(
        r"```caddyfile\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.S
    )[1]
    on_loopback = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n}\n"
    on_loopback += documented.replace("scores.example.org {", f"{site} {{\nbind 127.0.0.1")
    (tmp_path / "Caddyfile").write_text(on_loopback.replace(":8000", f":{server.port}"))
    home = {
        **os.environ,
        **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path)),
    }
    proxy = subprocess.Popen([caddy, "run"], cwd=tmp_path, env=home, stderr=subprocess.DEVNULL)

    def connect():
        with suppress(OSError, httpx.TransportError):
            trusted = ssl.create_default_context(
                cafile=tmp_path / "caddy/pki/authorities/local/root.crt"
            )
            api = Api.at(site, verify=trusted)
            return api.client.get("/healthz").is_success and api

    try:
        api = eventually(connect)
        match = api.start()
        board = api.client.get(match["url"])
        assert match["url"].startswith(f"{site}/m/")
        assert "Secure" in board.headers["Set-Cookie"]
        assert f"{site}/g/{match['group']}" in api.client.get(match["url"] + "/share").text
        with api.versions(events_of(match)) as versions:
            assert next(versions) == 1
            token = api.client.get("/csrf-token").json()["token"]
            assert (
                api.client.post(match["url"] + "/end", data={"csrf_token": token}).status_code
                == 303
            )
            assert next(versions) == 2
    finally:
        proxy.terminate()
        proxy.wait()
