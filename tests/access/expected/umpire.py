from campaign.services import umpire
from spacebattle.umpire.hunt import Fleet, Hull, Roster
from tests.access.expectation import ANYONE, AT_BATTLE, PLAYER, SIGNED_IN, Route

_SIDES = tuple(Fleet(name=name, hulls=(Hull(name="Shade", mass=30, subship=True),)) for name in ("Red", "Blue"))


def players_hunt(scene):
    return umpire.create_hunt(scene.cast.player, Roster(sides=_SIDES))


def invitation(scene):
    return players_hunt(scene).seats.first().invitation


PARAMETERS = {
    "hunt_id": lambda scene: players_hunt(scene).id,
    "invitation": invitation,
    "key": lambda scene: umpire.take_seat(invitation(scene)),
}
ROUTES = {
    "umpire:new": SIGNED_IN,
    "umpire:invitations": PLAYER,
    "umpire:join": ANYONE,
    "umpire:side": ANYONE,
    "umpire:battle": Route(AT_BATTLE, stage="space"),
    "api:umpire-new": SIGNED_IN,
    "api:umpire-hunt": PLAYER,
    "api:umpire-join": ANYONE,
    "api:umpire-side": ANYONE,
    "api:umpire-battle": Route(AT_BATTLE, stage="space"),
}
