import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.api import Api
from tests.support.phone import CHROMIUM_FLAGS, INSECURE_HOST, Phone
from tests.support.programs import Server, chromium_path, need

expect.set_options(timeout=20_000)


# For a module only: Playwright's event loop would be in the way of other tests' own.
@pytest.fixture(scope="module")
def browser():
    path = need(chromium_path(), "Install Chromium (apt install chromium), or set CHROMIUM to it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def server(new_database):
    """Groups keep its tests apart. One that stops it must start it again."""
    running = Server(new_database())
    yield running
    running.stop()


@pytest.fixture
def api(server):
    return Api.at(server.url)


@pytest.fixture
def new_phone(browser, server):
    """Phones are on plain http, as on a table's Wi-Fi, unless they ask for a secure origin."""
    phones = []

    def make(secure=False, at=server, **options):
        origin = at.url if secure else at.url.replace("127.0.0.1", INSECURE_HOST)
        phones.append(Phone(browser, origin, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
