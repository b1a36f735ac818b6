"""An evening that uses everything that a group can store."""

from tests.support.api import FOUR, SIX


def play_a_full_evening(api):
    cambio = api.start(["Ann", "Bo", "Zoë"], rules={"exact_limit_reset": 50, "values": {"Q": 12}})
    api.play(cambio, "A 2", 80, "Q RK")
    api.play(cambio, 6, 8, "")
    api.correct(cambio, 1, "AH 2", 80, "Q Q")
    cambio = api.table(cambio, players=["Ann", "Zoë", "Di"], starts={"Di": 30}, rules={"limit": 60})
    api.undo(api.play(cambio, 1, 2, 3))
    api.play(cambio, 4, 2, 31)

    combo = api.start_combo(SIX, group=cambio["group"], rules={"place_points": [3, 2, 1, 0]})
    api.finish(combo, "Ann Bo Cy Di", leftover="2H 9")
    api.finish(combo, "Ann Bo Cy Ed")
    api.finish(combo, "Ann Bo Cy Fay")

    going = api.start(FOUR, group=cambio["group"], preset="traveller", new_session=True)
    api.table(going, dealer="Bo")
    api.hand(going, 1, "Ann", "7 BK", called=True)

    api.group(cambio, "PATCH", "", {"name": "Thursday cards"})
    api.group(cambio, "PATCH", "/players/Fay", {"retired": True})
    return [api.get(match) for match in (cambio, combo, going)]


def an_evening_that_waits(phone):
    """Every kind of command, on a phone that does not sync."""
    match = phone.start()
    base, settings = f"/m/{match['id']}", f"/g/{match['group']}/settings"
    phone.play(match, (1, 9, 5), (2, 8, 7))
    phone.pad(match).correct(1, p2=10).look().delete(2).look().press("Undo deleting round 2")
    phone.pad(match).press("Redo deleting round 2").look().hand("p2", "7 8")
    phone.post(f"{base}/players", action="join", name="Di", start=12)
    for action in ("dealer", "starter", "swap", "rename", "leave"):
        phone.post(f"{base}/players", action=action, player="p4", other="p1", name="Dinah")
    phone.submit(phone.get(f"{base}/rules"), wrong_call_penalty=10)
    phone.post(f"{base}/end")
    phone.play(phone.match_on(phone.post(f"{base}/rematch", carry_on="yes")), (1, "-", 5))
    sheet = "Combo Buster\nDate,Ann,Bobby,Cy,Ed\n2020-01-31,1,2,3,4"
    phone.post("/import", pasted=sheet, save=1, group=match["group"])
    phone.post(settings, action="merge", player="Bo", other="Bobby")
    phone.post(settings, action="season", name="Winter", day="2019-12-01")
    phone.post(settings, action="unseason", name="Winter")
    phone.post(f"{base}/adjustments", player="p1", points=5, reason="peeked")
    phone.post(f"{base}/delete", 404)
    phone.post(f"{base}/restore")
    phone.post(settings, action="retire", player="Ed")
    phone.post(settings, action="name", name="Ferry")
    return phone
