import pytest

NAMES = [f"{letter} Wolfeschlegelsteinhausenberg" for letter in "ABCDEFGH"]


@pytest.mark.parametrize(
    ("size", "scheme"), [((320, 640), "light"), ((390, 844), "dark"), ((1280, 800), "light")]
)
def test_with_eight_long_names_every_screen_passes_axe_fits_and_can_be_tapped(
    api, new_phone, size, scheme
):
    cambio = api.start(NAMES)
    api.play(cambio, *range(1, 9), caller=NAMES[0])
    api.hand(cambio, 2, NAMES[1], "A 2 3 4 5 6 7 8")
    combo = api.start_combo(NAMES, group=cambio["group"])
    api.on(combo, "POST", "/rounds", {"round": 1, "order": NAMES[:4], "leftover": "2H 9 9 K"}, 201)
    match, group = f"/m/{cambio['id']}", f"/g/{cambio['group']}"
    phone = new_phone(size=size, color_scheme=scheme)
    for path in (
        *(
            match + end
            for end in ("", "/players", "/rules", "/log", "/share", "/join", "/rounds/1")
        ),
        *(f"/m/{combo['id']}{end}" for end in ("", "/rounds/1")),
        *(
            group + end
            for end in (
                "/history",
                "/settings",
                "/sessions/1",
                "/players/p1",
                "/records",
                "/merge",
                "/absorb",
                "/new/cambio",
            )
        ),
        f"/w/{cambio['watch_url'][-22:]}/big",
        *("/", "/import", "/rules", "/nowhere"),
        "/referee?table=8D+8H&play=9S+9C+9D",
        "/referee?game=cambio&question=power&card=J&action=blind_swap",
        "/referee?game=cambio&question=round&hand=3&hand=9&caller=1",
    ):
        phone.open(path).check_screen()
    phone.open(match).tap("#enter", "[data-mode=totals]")
    phone.check_screen()
