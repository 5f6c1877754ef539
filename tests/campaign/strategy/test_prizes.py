"""However a hull changes hands, what its designer wrote stays behind."""

import msgspec
import pytest

from campaign.strategy.edits.forces import GiveFleet
from campaign.strategy.orders import GroundAttack, Move
from spacebattle.results.result import BoardingOutcome
from tests.campaign.strategy.game import SQUAD, SQUADRONS, Game, marked


def annotated(hull):
    plain = hull.design
    hull.design = msgspec.structs.replace(plain, notes="Zyzzyva bait", navy="Zyzzyva navy", carries=SQUADRONS[:1])
    return hull, plain


def stranded(game):
    fleet = game.fleet("blue", "birch", "Victory")
    game.fleet("red", "cedar", "Cruiser")
    prize = annotated(fleet.ships[0])
    game.resolve(blue=[Move(fleet=fleet.id, to="cedar")])
    game.space("Red", marked(fleet.ships[0], lost=("ftl-1",)))
    return prize


def boarded(game):
    (target,) = game.fleet("blue", "alder", "Victory").ships
    (boarder,) = game.fleet("red", "alder", "Victory", troops=[SQUAD]).ships
    prize = annotated(target)
    game.resolve()
    fight = BoardingOutcome(turn=1, boarder=boarder.id, target=target.id, captured=True)
    game.space("Red", marked(target, "captured"), boardings=(fight,))
    return prize


def taken_with_its_zone(game):
    game.garrison("red", "cedar-south", SQUAD)
    game.garrison("blue", "cedar-north", SQUAD)
    prize = annotated(game.base("blue", "cedar-north"))
    game.resolve(red=[GroundAttack(origin="cedar-south", zone="cedar-north")])
    game.ground("attacker")
    return prize


def given_by_the_referee(game):
    fleet = game.fleet("blue", "elm", "Victory")
    prize = annotated(fleet.ships[0])
    game.edit(GiveFleet(fleet=fleet.id, faction="red"))
    return prize


@pytest.mark.parametrize("change_hands", [stranded, boarded, taken_with_its_zone, given_by_the_referee])
def test_c14_a_prize_comes_without_its_notes_its_navy_or_its_squadrons(change_hands):
    game = Game()
    prize, plain = change_hands(game)
    view = game.view("red")
    assert [hull.design for _, hull in view.hulls() if hull.id == prize.id] == [plain]
    assert "Zyzzyva" not in repr((view, game.events))
