import os
import re
import shutil
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest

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


def test_the_cookie_of_a_public_https_address_is_secure_with_no_trusted_proxy(serve):
    api = Api.at(serve(None, "--public-url", "https://scores.example.org").url)
    board = f"/m/{api.start()['id']}"
    public = api.client.get(board, headers={"Host": "scores.example.org"})
    api.client.cookies.clear()
    assert "Secure" in public.headers["Set-Cookie"]
    assert "Secure" not in api.client.get(board).headers["Set-Cookie"]


@pytest.mark.parametrize("source", ["docs/hosting.md", "deploy/Caddyfile"])
def test_caddy_serves_streams_links_and_cookies_and_logs_no_address(serve, tmp_path, source):
    caddy = need(shutil.which("caddy"), "Install Caddy: apt install caddy")
    server, site = serve(None, "--trust-proxy", "127.0.0.1"), f"https://127.0.0.1:{free_port()}"
    text = (ROOT / source).read_text("utf-8").split("```caddyfile\n")[-1].partition("```")[0]
    on_loopback = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects"
    text = re.sub(r"(?m)^\S+ \{$", f"{site} {{\nbind 127.0.0.1", on_loopback + text[1:])
    (tmp_path / "Caddyfile").write_text(re.sub(r"\S+:8000", f"127.0.0.1:{server.port}", text))
    home = {
        **os.environ,
        **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path)),
    }
    with (tmp_path / "log").open("w") as log:
        proxy = subprocess.Popen([caddy, "run"], cwd=tmp_path, env=home, stderr=log)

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
        server.stop()
        assert api.client.get(match["url"]).status_code == 502
        eventually(lambda: "connection refused" in (tmp_path / "log").read_text())
        assert match["id"] not in (tmp_path / "log").read_text()
    finally:
        proxy.terminate()
        proxy.wait()
