"""Firefox and WebKit as Debian has them. Playwright drives only its own builds of those."""

import glob
import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil

from tests.support.programs import eventually, free_port, need

_FIREFOX_SETTINGS = {
    # Its own updates and reports go nowhere.
    "network.proxy.type": 1,
    "network.proxy.ssl": "127.0.0.1",
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


class Driven:
    """`ask` sends a WebDriver command, by the last word of its name."""

    def __init__(self, ask):
        self._ask = ask

    def open(self, url):
        self._ask("Navigate", {"url": url})

    def run(self, script, *arguments):
        return self._ask("ExecuteScript", {"script": script, "args": arguments})

    def until(self, script, *arguments, seconds=30):
        def check():
            with suppress(AssertionError):  # between two pages
                return self.run(script, *arguments)

        try:
            return eventually(check, seconds)
        except AssertionError as failure:
            page = self.run("return [location.href, document.readyState, document.body.innerText]")
            failure.add_note(f"Waited for {arguments or script}, and the browser showed {page}")
            raise

    def tap(self, *selectors):
        script = """const found = document.querySelector(arguments[0]);
          if (document.readyState !== "complete" || !found?.offsetParent) return false;
          found.click(); return true;"""
        for selector in selectors:
            self.until(script, selector)

    def sees(self, text):
        self.until("return document.body.innerText.includes(arguments[0])", text)


@contextmanager
def _running(command, **options):
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        yield
    finally:
        for each in (*process.children(recursive=True), process):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


def _connect(port):
    def attempt():
        with suppress(OSError):
            return socket.create_connection(("127.0.0.1", port), timeout=120)

    return eventually(attempt, 60)


@contextmanager
def firefox(folder):
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    program, port = need(found, "Install Firefox: apt install firefox-esr"), free_port()
    settings = {**_FIREFOX_SETTINGS, "marionette.port": port, "network.proxy.ssl_port": free_port()}
    lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in settings.items()]
    (folder / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--profile", folder]
    with ExitStack() as stack:
        stack.enter_context(_running(command, env={**os.environ, "HOME": str(folder)}))
        stream = stack.enter_context(stack.enter_context(_connect(port)).makefile("rwb"))

        def receive():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def ask(name, parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
            stream.write(b"%d:%s" % (len(message), message))
            stream.flush()
            _, _, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        ask("NewSession", {})
        yield Driven(ask)


@contextmanager
def webkit(folder):
    how = "Install WebKit: apt install webkit2gtk-driver xvfb xauth"
    driver, screen = (need(shutil.which(name), how) for name in ("WebKitWebDriver", "xvfb-run"))
    program, port = need(glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser"), how)[-1], free_port()
    command = [screen, "--auto-servernum", driver, f"--port={port}", "--host=127.0.0.1"]
    with _running(command, env={**os.environ, "HOME": str(folder)}):
        _connect(port).close()
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120)
        options = {"webkitgtk:browserOptions": {"binary": program, "args": ["--automation"]}}
        made = client.post("/session", json={"capabilities": {"alwaysMatch": options}})
        session = made.json()["value"]["sessionId"]

        def ask(name, parameters):
            path = {"Navigate": "url", "ExecuteScript": "execute/sync"}[name]
            response = client.post(f"/session/{session}/{path}", json=parameters)
            assert response.status_code == 200, response.text
            return response.json()["value"]

        yield Driven(ask)
