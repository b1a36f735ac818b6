"""What a server would keep in the browser's cookie."""

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin

from scorekeeper.core.names import name_key
from scorekeeper.device.phone_store import PhoneStore


class RecordSessions(SessionInterface):
    def open_session(self, app: Flask, request: Request) -> SessionMixin:
        store: PhoneStore = app.extensions["store"]
        own, cookie = store.records.get("session", {}), store.records.get("server", {})
        owners, groups = own.get("owners", {}), store.contents.groups
        for group_id, name in own.get("unconfirmed", {}).items():
            for person in groups[group_id].people if group_id in groups else ():
                if name_key(name) in map(name_key, person.every_name):
                    owners[group_id] = person.id
        for group_id, owner in cookie.get("groups", {}).items():
            if group_id in groups and owners.get(group_id) is None:
                owners[group_id] = owner
        match_id = own.get("match") or cookie.get("match")
        known = [[group_id, owner] for group_id, owner in owners.items()]
        return SecureCookieSession(own | {"groups": known, "match": match_id})

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        store: PhoneStore = app.extensions["store"]
        owners, unconfirmed = dict(session["groups"]), {}
        for group_id, owner in owners.items():
            group, confirmed = (
                store.contents.groups.get(group_id),
                store.standing.confirmed.groups.get(group_id),
            )
            is_confirmed = confirmed is not None and owner in confirmed.names
            if store.has_server and group and owner in group.names and not is_confirmed:
                # The server may give someone whom this phone added another id.
                unconfirmed[group_id], owners[group_id] = group.names[owner], None
        kept = {name: value for name, value in session.items() if name != "groups"}
        kept |= {"owners": owners, "unconfirmed": unconfirmed}
        store.records.put("session", kept)
