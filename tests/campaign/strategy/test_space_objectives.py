"""The weaker side's objective in a lopsided space battle (C33)."""

from campaign.strategy.events import Payment
from campaign.strategy.reports import ledger
from campaign.strategy.state import figures
from campaign.strategy.turn import open_battles
from tests.campaign.strategy.game import Game, marked


def lopsided(*weaker, percent=10):
    game = Game(objective_percent=percent)
    strong = game.fleet("red", "cedar", "Victory", "Victory", "Victory").ships
    weak = game.fleet("blue", "cedar", *weaker)
    game.resolve()
    return game, strong, weak, open_battles(game.world)[0].objective


def rewards(game):
    paid = [one for faction in ("red", "blue") for one in game.told(faction, Payment) if one.account == "objective"]
    return [(one.faction, one.amount) for one in paid]


def test_c33_the_objective_suits_the_weaker_force_and_a_close_battle_has_none():
    forces = [("Cruiser", "Transport"), ("Cruiser", "Corvette"), ("Cruiser",)]
    assert [lopsided(*force)[3].kind for force in forces] == ["convoy", "escape", "last-stand"]
    assert lopsided("Victory", "Victory")[3] is None
    assert lopsided("Cruiser", percent=0)[3] is None


def test_c33_a_beaten_side_is_paid_only_if_it_hurts_the_enemy_and_saves_its_convoy():
    for boxes_short, transport_fate, is_paid in ((0, "survived", True), (1, "survived", False), (0, "captured", False)):
        game, strong, weak, objective = lopsided("Cruiser", "Transport")
        reward = figures.fleet_points([weak], game.world.rules) // 10
        game.space("Red", marked(strong[0], boxes=objective.boxes - boxes_short), marked(weak.ships[1], transport_fate))
        assert rewards(game) == [("blue", reward)] * is_paid
        lines = [line.text for line in ledger(game.view("blue"), game.events)]
        assert any("meeting the objective" in line for line in lines) == is_paid


def test_c33_damage_from_an_earlier_battle_does_not_count():
    game = Game(objective_percent=10)
    strong = game.fleet("red", "cedar", "Victory", "Victory").ships[0]
    strong.damage = marked(strong, boxes=10).damage
    game.fleet("blue", "cedar", "Cruiser")
    game.resolve()
    assert open_battles(game.world)[0].objective.boxes < 10
    game.space("Red", marked(strong))
    assert rewards(game) == []
