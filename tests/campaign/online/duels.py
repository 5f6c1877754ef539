"""Small battles to play online, and a player who plays them through the API."""

from uuid import uuid4

from django.urls import reverse

from campaign.models.online import Game
from campaign.services.online import one_offs
from spacebattle.files.battle_files import load_battle

HUNT_FILE = """
modules = ["reaction-fighters", "subships"]
separation = 36
turn_limit = 6

[[ships]]
name = "Carrier"
mass = 40
thrust = 4
systems = [{ type = "fighter-bay" }, { type = "battery-a", arcs = "PFS", count = 2 }, { type = "pdaf" }]

[[ships]]
name = "Escort"
mass = 14
thrust = 6
systems = [{ type = "battery-b", arcs = "PFS", count = 2 }, { type = "missile" }]

[[ships]]
name = "Prowler"
mass = 18
thrust = 4
systems = [{ type = "battery-a", arcs = "PFS" }, { type = "battery-b", arcs = "PFS" }]

[[squadrons]]
name = "Flight"
options = ["hyperspace", "long-range"]

[[sides]]
name = "Hunters"
ships = [{ design = "Carrier" }, { design = "Escort", count = 2 }]
squadrons = [{ design = "Flight", count = 2 }]

[[sides]]
name = "Wolves"
ships = [{ design = "Carrier", name = "Den" }, { design = "Prowler", subship = true, count = 2 }]
squadrons = [{ design = "Flight", name = "Cubs", count = 2 }]
"""


def hunt():
    return load_battle(HUNT_FILE.encode())


def duel(first, second, setup, seed="duel", minutes=0):
    game_id = one_offs.start(
        first, setup, one_offs.Terms(opponent="person", decision_minutes=minutes), uuid4(), seed=seed
    )
    one_offs.join(second, Game.objects.get(id=game_id).invitation)
    return game_id


class Commander:
    def __init__(self, client, game_id):
        self.client, self.game_id = client, game_id

    def get(self, call="", **query):
        return self.client.get(self._url(call), query)

    def post(self, call, **body):
        return self.client.post(self._url(call), body, content_type="application/json")

    @property
    def state(self):
        return self.get(since=10**6).json()

    @property
    def decision(self):
        return self.state["decision"]

    def accept(self, **more):
        """Send the captain's suggestion, if there is a decision to make."""
        decision = self.decision
        if decision:
            reply = self.post("answer", number=decision["number"], answer=decision["suggestion"], **more)
            assert reply.status_code == 200, reply.content
        return decision

    def _url(self, call):
        return reverse(f"api:online-{call}" if call else "api:online", args=[self.game_id])


def fight_out(*commanders, **more):
    while [commander for commander in commanders if commander.accept(**more)]:
        pass
