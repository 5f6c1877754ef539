"""Ramming (FT10.3)."""

from spacebattle.decisions import ActionOption
from spacebattle.engine import harm
from spacebattle.engine.edition import ActionRule, Phase
from spacebattle.engine.state import Ship
from spacebattle.engine.table import Table
from spacebattle.events import RamTried
from spacebattle.geometry import is_within
from spacebattle.weapons import Hit

RAM_RANGE = 2


def _offer_ram(table: Table, ship: Ship) -> ActionOption | None:
    key = "ram", ship.side
    if key not in table.offers:
        enemies = table.seen[table.enemy[ship.side]]
        targets = tuple([enemy.id for enemy in enemies if enemy.zone is None and enemy.targetable])
        table.offers[key] = ActionOption("ram", targets) if targets else None
    offer: ActionOption | None = table.offers[key]
    return offer


def _resolve_rams(table: Table) -> None:
    for ship in table.declaring("ram"):
        target = table.ships[ship.declared("ram")[0].target]
        if target.presence == "seen" and is_within(ship, target, RAM_RANGE):
            _ram(table, ship, target)


def _ram(table: Table, ship: Ship, target: Ship) -> None:
    nerve = table.dice.roll()
    if nerve < 6:
        table.log(RamTried(table.turn, "FT10.3", (nerve,), ship.id, target.id, "flinched"))
        return
    chase, dodge = table.dice.rolls(2)
    strikes = chase + ship.fit.thrust > dodge + target.fit.thrust
    table.log(
        RamTried(table.turn, "FT10.3", (nerve, chase, dodge), ship.id, target.id, "struck" if strikes else "missed")
    )
    if not strikes:
        return
    first, second = table.dice.rolls(2)
    dealt, returned = (
        Hit((first,), first * ship.hull_left),
        Hit((second,), second * target.hull_left * (not target.dummy)),
    )
    harm.blast(table, "FT10.3", ship.id, "ram", target, dealt)
    harm.blast(table, "FT10.3", target.id, "ram", ship, returned)


RAM = ActionRule("ram", ("drive",), _offer_ram)
RESOLVE_RAMS = Phase("rams", _resolve_rams)
