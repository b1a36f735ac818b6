"""A database that stops answering, without closing its connections."""

import select
import socket
import threading
from contextlib import suppress

import pytest
from sqlalchemy import make_url, text

from scorekeeper.app import store_of
from scorekeeper.model.verdict import Unavailable
from tests.support.api import Api, events_of
from tests.support.programs import eventually


class Relay:
    """Passes bytes on. Once silenced, the connections that it had stay open and say nothing."""

    def __init__(self, port):
        self.target, self.listener = port, socket.create_server(("127.0.0.1", 0))
        self.pairs, self.muted, self.is_silent, self.is_open = {}, [], False, True
        self.thread = threading.Thread(target=self.run)
        self.thread.start()

    def run(self):
        while self.is_open:
            ready = select.select([self.listener, *self.pairs], [], [], 0.05)[0]
            if self.is_silent:
                self.muted += self.pairs
                self.pairs = {}
            for side in ready:
                with suppress(OSError, KeyError):
                    self.connect() if side is self.listener else self.pass_on(side)

    def connect(self):
        near, far = self.listener.accept()[0], socket.create_connection(("127.0.0.1", self.target))
        self.pairs |= {near: far, far: near}

    def pass_on(self, side):
        other = self.pairs[side]
        if data := side.recv(65536):
            other.sendall(data)
        else:
            self.muted += [self.pairs.pop(side), self.pairs.pop(other)]

    def close(self):
        self.is_open = False
        self.thread.join()
        for each in (self.listener, *self.pairs, *self.muted):
            each.close()


@pytest.fixture
def relay(new_database):
    url = make_url(new_database("postgresql"))
    relay = Relay(url.port)
    relay.url = url.set(port=relay.listener.getsockname()[1]).render_as_string()
    yield relay
    relay.close()


def test_the_health_check_answers_and_news_comes_again_afterwards(relay, serve):
    api = Api.at(serve(relay.url).url)
    match = api.start()
    with api.versions(events_of(match)) as versions:
        assert next(versions) == 1
        relay.is_silent = True
        assert api.client.get("/healthz").status_code == 503
        relay.is_silent = False
        eventually(lambda: api.client.get("/healthz").status_code == 200, 60)
        api.play(match, 1, 9, 5)
        assert next(versions) == 2


def test_silence_in_the_middle_of_a_transaction_ends_it(relay, new_app):
    store = store_of(new_app(relay.url))
    store.patience = 0.5
    with pytest.raises(Unavailable), store.writing() as transaction:  # noqa: PT012
        relay.is_silent = True
        transaction.run(text("SELECT 1"))


def test_a_turn_to_write_to_sqlite_is_not_waited_for_for_ever(new_app):
    store = store_of(new_app())
    store.patience = 0.05
    with store.writing(), pytest.raises(Unavailable), store.writing():
        pass
