"""The routes for letters: a player reads her own, and a GM gets any player's."""

import msgspec

from cli.web.pages.letter import Form, letter_file, worded
from cli.web.table.calls import Call, route
from ledger import Refused
from ledger.campaign.knowledge import Knowledge
from ledger.hosting.warm import Warm
from projections import games
from projections.letters import Mailbag
from projections.teller import Fields, Teller


class _Whose(msgspec.Struct):
    name: str
    format: Form = "text"


def _letter(warm: Warm, characters: list[int]) -> Fields:
    teller = Teller(warm.state, Knowledge(warm.log, warm.book.key, characters))
    return Mailbag(games.find(warm.log.origin.ruleset), teller).letter(characters, teller)


async def _own(call: Call) -> Fields:
    def look(warm: Warm) -> Fields:
        if (seat := call.seat(warm)).role != "player":
            raise Refused("not-allowed", "Only a player has a letter of their own.")
        return worded(_letter(warm, seat.characters))

    return await call.table.engine.run(look)


async def _for_gm(call: Call) -> Fields:
    asked = await call.body(_Whose)

    def look(warm: Warm) -> Fields:
        call.gm(warm)
        state = warm.state
        own = state.siblings(state.find(asked.name).id)
        everyone = [state.characters[who] for who in own]
        letter, first = _letter(warm, own), min(everyone, key=lambda one: one.retired)
        name, content = letter_file(letter, first, asked.format)
        early = state.is_settling()
        return {"letter": worded(letter), "file": name, "content": content, "early": early}

    return await call.table.engine.run(look)


ROUTES = [route("my-letter", _own), route("letter", _for_gm)]
