"""Campaigns played by bots and by chance, with made-up battle results, to stir every rule."""

from random import Random

from msgspec.structs import replace

from campaign.strategy import orders
from campaign.strategy.bots import orders_for
from campaign.strategy.presets import found_world, new_plan
from campaign.strategy.state import figures
from campaign.strategy.state.engagements import SpaceBattle
from campaign.strategy.view import faction_view
from groundbridge.quick import quick_result
from spacebattle.construction import record_sheet
from spacebattle.results.result import BattleResult, BoardingOutcome, LandingOutcome, ShipOutcome, SquadronOutcome
from tabletop.dice import Dice


def crowded_world(seed, factions=4, systems=14, **plan):
    return found_world(
        new_plan("Test", "skirmish", seed=seed, factions=factions, systems=systems, **plan), salt=str(seed)
    )


def chance_result(setup, seed):
    """Any result that a table could send, however unlikely."""
    chance = Random(seed)
    ships = {entry.id: _chance_damage(entry, setup.rules, chance) for side in setup.sides for entry in side.ships}
    squadrons = [
        SquadronOutcome(id=entry.id, fighters=chance.randint(0, entry.fighters), endurance=chance.randint(0, 2))
        for side in setup.sides
        for entry in side.squadrons
        if chance.random() < 0.6
    ]
    landings = [
        _chance_landing(entry, ships[entry.ship], chance)
        for side in setup.sides
        for entry in side.landings
        if chance.random() < 0.8
    ]
    boardings = [
        BoardingOutcome(turn=2, boarder=enemy.ships[0].id, target=entry.id, captured=True, boarder_sgp_lost=90)
        for side, enemy in (setup.sides, setup.sides[::-1])
        for entry in side.ships
        if enemy.ships and ships[entry.id].fate == "captured"
    ]
    return BattleResult(
        winner=chance.choice([None, *(side.name for side in setup.sides * 3)]),
        turns=9,
        ships=tuple(ships.values()),
        squadrons=tuple(squadrons),
        landings=tuple(landings),
        boardings=tuple(boardings),
    )


def _chance_damage(entry, rules, chance):
    sheet, before = record_sheet(entry.design, rules), entry.damage
    fates = ["survived"] * 9 + ["destroyed"] + ([] if entry.zone else ["captured", "jumped"])
    hit = [mount.id for mount in sheet.mounts if not before.is_out(mount.id) and chance.random() < 0.12]
    damage = replace(
        before,
        boxes=min(sheet.hull_boxes - 1, before.boxes + chance.randint(0, 5)),
        lost=(*before.lost, *hit[::3]),
        ionised=(*before.ionised, *hit[1::3]),
        needled=(*before.needled, *hit[2::3]),
    )
    return ShipOutcome(id=entry.id, fate=chance.choice(fates), damage=damage, threshold=chance.randint(4, 6))


def _chance_landing(entry, ship, chance):
    shot_down = chance.random() < 0.2
    return LandingOutcome(
        id=entry.id,
        left_turn=2,
        ship_boxes=ship.damage.boxes,
        landed_turn=None if shot_down else chance.choice([None, 3, 6]),
        shuttle_hits_lost=chance.randint(0, entry.shuttle_hits),
        shot_down=shot_down,
    )


def any_result(battle):
    if isinstance(battle, SpaceBattle):
        return chance_result(battle.setup, battle.seed)
    return quick_result(battle.battle, Dice(battle.seed))


def restless_orders(world, seed):
    """Each bot's orders, with some written at random among them. Many of those will be refused."""
    written = {}
    for faction in sorted(world.factions):
        view = faction_view(world, faction)
        written[faction] = [*orders_for(view), *whims(view, Random(f"{seed}/{faction}"))]
    return written


def whims(view, chance):
    def pick(options):
        return chance.choice(list(options) or ["nothing"])

    hulls = [hull for _, hull in view.hulls()]
    squadrons = [squadron.id for hull in hulls for squadron in hull.squadrons]
    units = [unit.id for holder in (*hulls, *view.garrisons.values()) for unit in holder.troops]
    rival, systems = pick(view.factions), list(view.starmap.by_id)
    written = [
        chance.choice([orders.Ally, orders.Ally, orders.BreakAlliance])(faction=rival),
        orders.Gift(faction=rival, ftp=5),
        orders.Strike(squadron=pick(squadrons), target=pick(systems)),
        orders.TransferSquadron(squadron=pick(squadrons), host=pick(hull.id for hull in hulls)),
        orders.CoverZone(squadron=pick(squadrons), zone=pick(view.garrisons)),
        orders.GroundAttack(origin=pick(view.garrisons), zone=pick(view.starmap.zones)),
        orders.BuildTroops(zone=pick(view.garrisons), type=pick(k.name for k in view.troop_types if k.kind == "hero")),
        orders.LaunchProbe(
            ship=pick(hull.id for hull in hulls if figures.probes(hull, view.rules)), target=pick(systems)
        ),
    ]
    if chance.random() < 0.2:
        written.append(orders.Scrap(target=pick([*squadrons, *units, *view.builds, *(hull.id for hull in hulls)])))
    for fleet in view.fleets.values():
        if chance.random() < 0.4:
            written += _fleet_whims(view, fleet, chance, pick)
    return written


def _fleet_whims(view, fleet, chance, pick):
    prisoner = chance.choice([*view.prisoners.values(), None])
    target = view.starmap.system(prisoner.system if prisoner else pick(view.starmap.within(fleet.system, 2)))
    zone = pick(zone.id for zone in target.zones)
    quarry = pick(seen.id for system in view.in_sight for seen in view.enemies_at(system))
    ground_order = chance.choice(
        [
            orders.Land(fleet=fleet.id, zone=zone, forced=True),
            orders.Land(fleet=fleet.id, zone=zone),
            orders.Bombard(fleet=fleet.id, zones=(zone,), ortillery=False, fighters=True),
            orders.LiftOff(fleet=fleet.id, zone=zone),
            orders.Pursue(fleet=fleet.id, target=quarry),
            orders.Split(fleet=fleet.id, ships=(fleet.ships[-1].id,), name=f"Picket {chance.random()}"),
        ]
    )
    return [
        orders.Move(fleet=fleet.id, to=target.id, at_battle=chance.choice(["wait", "turn-back"])),
        orders.SetStance(
            fleet=fleet.id, stance=pick(["fight", "stand-off", "withdraw"]), fights_on=chance.random() < 0.5
        ),
        orders.Rescue(prisoner=prisoner.id, fleet=fleet.id) if prisoner else ground_order,
    ]
