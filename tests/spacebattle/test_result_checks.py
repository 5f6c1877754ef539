import pytest

from spacebattle.catalogue import starter_designs
from spacebattle.results.checks import check_result
from spacebattle.results.result import BattleResult, BoardingOutcome, LandingOutcome, ShipOutcome, SquadronOutcome
from spacebattle.setup import BattleSetup, LandingEntry, ShipEntry, Side, SquadronEntry
from spacebattle.ships.damage import Damage
from tabletop.errors import InputError

EMPIRE = starter_designs("empire")
SETUP = BattleSetup(
    sides=(
        Side(
            name="Red",
            ships=(
                ShipEntry(
                    id="v", name="Dauntless", design=EMPIRE.ship("Victory Star Destroyer"), damage=Damage(boxes=2)
                ),
            ),
            squadrons=(SquadronEntry(id="q", name="Black", design=EMPIRE.squadron("TIE Fighter"), fighters=5),),
            landings=(LandingEntry(id="l", ship="v", zone="Port", units=("u",)),),
        ),
        Side(name="Blue", ships=(ShipEntry(id="b", name="Echo", design=EMPIRE.ship("Garrison Base")),)),
    )
)


def victory(boxes=2, **marks):
    return {"ships": (ShipOutcome(id="v", damage=Damage(boxes=boxes, **marks)),)}


def landing(**more):
    return {"landings": (LandingOutcome(**{"id": "l", "left_turn": 2, "ship_boxes": 2} | more),)}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"winner": "Rad"}, 'did you mean "Red"'),
        ({"ships": (ShipOutcome(id="x"),)}, "no ship"),
        ({"ships": (ShipOutcome(id="b"),) * 2}, "listed twice"),
        ({"ships": (ShipOutcome(id="b", fate="jumped"),)}, "Echo: it has no hyperdrive"),
        (victory(1), "Dauntless: hull boxes lost must be from 2 to 36"),
        (victory(36), "so it was destroyed"),
        (victory(lost=("adaf-1",)), "no system"),
        (victory(lost=("ftl-1",), ionised=("ftl-1",)), "listed twice"),
        (victory(spent=("ortillery-1",) * 5), "shots used by Ortillery"),
        ({"squadrons": (SquadronOutcome(id="q", fighters=6, endurance=3),)}, "Black: fighters left"),
        ({"squadrons": (SquadronOutcome(id="q", fighters=5, endurance=3, torpedoes_spent=True),)}, "no torpedoes"),
        (landing(left_turn=9), "the turn it left must be from 1 to 8"),
        (landing(ship_boxes=5), "lost when it left"),
        (landing(landed_turn=3, shot_down=True), "both landed and been shot down"),
        ({"boardings": (BoardingOutcome(turn=1, boarder="v", target="v", captured=False),)}, "same side"),
        ({"boardings": (BoardingOutcome(turn=1, boarder="v", target="b", captured=True),)}, "must be captured"),
    ],
)
def test_a_result_that_cannot_be_is_refused(parts, cause):
    with pytest.raises(InputError, match=cause):
        check_result(SETUP, BattleResult(**{"winner": "Red", "turns": 8} | parts))
