from scorekeeper.games.high_card.rules import GAME

from scorekeeper.web.kit.fields import ListField, PlainForm, whole_number
from scorekeeper.web.kit.game_pages import GamePages
from scorekeeper.web.kit.labels import Part
from scorekeeper.wording import Label, _


class CardsForm(PlainForm):
    player = ListField()
    card = ListField()

    def entry(self):
        return dict(zip(self.player.data, map(whole_number, self.card.data), strict=True))


class HighCardPages(GamePages):
    game = GAME
    tagline = Label("The highest card wins.")
    emblem = "KS"

    def sent_form(self):
        return CardsForm.sent()

    def filled_form(self, seats, entry):
        return CardsForm(player=seats, card=[(entry or {}).get(player, "") for player in seats])

    def entry_parts(self, entry, names):
        return [Part(names[p], _("drew {card}", card=card)) for p, card in entry.items()]


PAGES = HighCardPages()
