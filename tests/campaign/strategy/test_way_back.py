"""Salvage, emergency levies and rising stakes (C21)."""

import pytest

from campaign.strategy.events import Payment
from campaign.strategy.reports import ledger
from campaign.strategy.state import figures
from tests.campaign.strategy.game import Game, marked


def paid(game, faction, account):
    return [one.amount for one in game.told(faction, Payment) if one.account == account]


def test_c21_a_wreck_pays_its_owner_and_a_prize_does_not():
    game = Game(salvage_percent=50)
    game.fleet("red", "cedar", "Victory")
    wreck, prize, _ = game.fleet("blue", "cedar", "Cruiser", "Monitor", "Corvette").ships
    game.resolve()
    sheet = figures.sheet(wreck, game.world.rules)
    game.space("Red", marked(wreck, "destroyed", boxes=sheet.hull_boxes))
    assert prize.id in {ship.id for fleet in game.world.fleets_of("red") for ship in fleet.ships}
    assert (paid(game, "blue", "salvage"), paid(game, "red", "salvage")) == ([sheet.points // 2], [])
    assert ledger(game.view("blue"), game.events)[0].text.startswith(f"Salvage from the wreck of {wreck.name}")


def test_c21_levies_follow_public_holdings_and_not_fleets_stakes_or_past_scores():
    game = Game(levy_per_point=10, rising_stakes=True, turn_limit=3)
    for zone in ("birch-north", "birch-south", "cedar-north", "cedar-south"):
        game.garrison("red", zone)
    game.fleet("blue", "elm", "Victory", "Victory")
    game.world.factions["blue"].score = 50
    game.play()
    game.play()
    assert (paid(game, "blue", "levy"), paid(game, "red", "levy")) == ([20, 20], [])


@pytest.mark.parametrize(
    ("rising", "limit", "scores"), [(True, 3, [3, 9, 21]), (True, 0, [3, 6, 9]), (False, 3, [3, 6, 9])]
)
def test_c21_stakes_rise_by_thirds_of_the_turn_limit(rising, limit, scores):
    game = Game(rising_stakes=rising, turn_limit=limit)
    for score in scores:
        game.play()
        assert game.world.factions["red"].score == score
