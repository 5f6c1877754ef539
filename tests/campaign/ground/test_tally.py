"""The tally's entries: two devices, replies that are lost, and units that are swapped."""

import json
from html import unescape
from re import search
from uuid import uuid4

from campaign.services.ground import briefings, tallies
from groundbridge.briefings.tally import Tally
from groundbridge.briefings.tally_entries import EntryChange

JSON = "application/json"


def test_changes_from_two_devices_merge_unless_they_collide(make_landing):
    landing = make_landing(table_size=0)
    at = landing.cast.at(landing.battle, landing.cast.player)
    walker, veers = landing.unit("Blizzard One").id, landing.unit("General Veers").id

    def change(*changes, token=None):
        kept, refused = tallies.change_tally(at, "attacker", [EntryChange(*one) for one in changes], token)
        return kept.tally, {one.entry: one.reason for one in refused}

    assert change() == (Tally(), {})
    assert tallies.read_tally(at, "attacker").revision == tallies.NOT_KEPT
    change((f"lost:{walker}", 0, 10), ("turn", 1, 2))
    merged = Tally(turn=2, lost={walker: 10}, captured=(veers,))
    late = (f"lost:{walker}", 0, 5), ("turn", 1, 2), (f"captured:{veers}", False, True)
    assert change(*late) == (merged, {f"lost:{walker}": "collision"})

    bad = ("artillery_used", 0, 9999), ("turn", 2, "x"), (f"waiting:{walker}", False, 3), (f"lost:{walker}", 10, -1)
    assert change(*bad) == (merged, {entry: "invalid" for entry, _, _ in bad})
    assert change(("reserve_rolls", None, 6)) == (merged, {"reserve_rolls": "gone"})

    # The reply is lost, and another device takes the change back before it is sent again.
    token, sent = uuid4(), [("turn", 2, 3), (f"lost:{walker}", 0, 5)]
    assert change(*sent, token=token)[0].turn == 3
    change(("turn", 3, 2))
    assert change(*sent, token=token) == (merged, {f"lost:{walker}": "collision"})
    assert change(("turn", 2, 4), token=token)[0].turn == 4


def test_a_tally_left_open_across_a_swap_puts_no_loss_on_another_unit(make_landing, client_for):
    landing = make_landing(table_size=0)
    at = landing.cast.at(landing.battle, landing.cast.player)
    player, address = client_for(landing.cast.player), landing.url("side-table", "attacker")
    shown = unescape(search(r'name="shown" value="(.*?)"', player.get(address).text)[1])
    first, second, *rest = (one.unit for one in briefings.read_briefing(at, "attacker").fielded)
    tallies.change_tally(at, "attacker", [EntryChange("artillery_used", 0, 50)])
    briefings.swap_units(at, "attacker", [unit.id for unit in (second, *rest)])

    form = json.loads(shown) | {"shown": shown, f"lost:{first.id}": 1, f"lost:{second.id}": 1, "then": "report"}
    page = player.post(address, form, follow=True)
    assert tallies.read_tally(at, "attacker").tally == Tally(lost={second.id: 1}, artillery_used=50)
    assert page.redirect_chain == [(address, 302)]
    assert page.text.count("Not saved") == 1
    assert f"{first.name} is not among the units now on the table" in page.text


def test_a_device_sends_only_for_the_person_who_entered_it_and_is_told_each_refusal(landing, client_for, client):
    cast, address = landing.cast, landing.url("side-table", "attacker")

    def send(sender, owner=cast.player, **entries):
        form = {"shown": json.dumps(dict.fromkeys(entries, "")), **entries}
        return sender.post(address, form, headers={"Outbox-Owner": str(owner.pk)}).json()

    for sender in (client, client_for(cast.referee)):
        assert send(sender, turn=9) == {"outcome": "signed-out"}
    assert send(client_for(cast.enemy), cast.enemy, turn=9)["outcome"] == "refused"
    reply = send(client_for(cast.player), turn=2, artillery_used=999)
    assert reply["state"]["entries"]["turn"] == "2"
    assert reply["refused"] == {"artillery_used": {"reason": "invalid", "cause": "give a whole number from 0 to 250"}}

    changes = [{"entry": "turn", "was": 1, "now": 3}, {"entry": "artillery_used", "was": 0, "now": 100}]
    reply = client_for(cast.player).patch(landing.api("tally"), {"changes": changes}, JSON).json()
    assert (reply["tally"]["turn"], reply["standing"]["artillery_left"]) == (2, 150)
    assert [(one["entry"], one["reason"]) for one in reply["refused"]] == [("turn", "collision")]
