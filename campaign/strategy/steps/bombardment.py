"""Ortillery fired at bases once the orbit is won (C10, X14)."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaign.strategy.events import Bombarded
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Aim, Fleet, Garrison, Ship
from campaign.strategy.state.manifests import hull_item
from campaign.strategy.steps.drops import hold_up
from campaign.strategy.steps.marks import report_marks
from campaign.strategy.steps.theatre import Theatre
from spacebattle.sheet_drawing import mount_name
from spacebattle.ships.sheets import Mount

_NEEDLE_HITS_ON = 4


def bombard(theatre: Theatre, fleet: Fleet) -> None:
    """Fighters go in afterwards, in a raid."""
    if not fleet.bombardment:
        return
    aim, before = fleet.bombardment.aim, {ship.id: ship.damage for ship in fleet.ships}
    for zone in fleet.bombardment.zones:
        garrison = theatre.hostile_garrison(fleet.faction, zone)
        if not garrison or not garrison.bases:
            hold_up(theatre, fleet.faction, zone, "no-base")
        elif not fleet.bombardment.ortillery:
            continue
        elif not any(figures.shots_left(*gun) for gun in _guns(theatre, fleet)):
            hold_up(theatre, fleet.faction, zone, "no-ortillery")
        elif aim != "hull" and not any(figures.ortillery_targets(base, aim, theatre.rules) for base in garrison.bases):
            hold_up(theatre, fleet.faction, zone, "nothing-to-aim-at")
        else:
            for base in list(garrison.bases):
                _shell(theatre, fleet, garrison, base, aim)
    report_marks(theatre, fleet.faction, before)


def _shell(theatre: Theatre, fleet: Fleet, garrison: Garrison, base: Ship, aim: Aim) -> None:
    """Fire until the base falls, or until the systems aimed at are all wrecked."""
    dice, sheet = theatre.dice(f"bombardment {fleet.id} {base.id}"), figures.sheet(base, theatre.rules)
    standing, targets = sheet.hull_boxes - base.damage.boxes, figures.ortillery_targets(base, aim, theatre.rules)
    shots = _shots(theatre, fleet)
    faces, needle_dice, needled = list[int](), list[int](), list[str]()
    while sum(faces) < standing and (aim == "hull" or targets) and next(shots, False):
        faces += dice.rolls(2 if aim == "hull" else 1)
        if aim != "hull":
            needle_dice.append(dice.roll())
            if needle_dice[-1] >= _NEEDLE_HITS_ON:
                mount = targets.pop(0)
                needled.append(mount_name(mount, sheet))
                base.damage = replace(base.damage, needled=tuple(sorted((*base.damage.needled, mount.id))))
    if not faces:
        return
    shelled = Bombarded(
        system=theatre.system.id,
        attacker=fleet.faction,
        zone=garrison.zone,
        base=base.name,
        dice=tuple(faces),
        destroyed=sum(faces) >= standing,
        needle_dice=tuple(needle_dice),
        needled=tuple(needled),
    )
    theatre.log.tell(shelled, (fleet.faction, garrison.faction))
    _mark_damage(theatre, garrison, base, shelled)


def _guns(theatre: Theatre, fleet: Fleet) -> list[tuple[Ship, Mount]]:
    return [(ship, mount) for ship in fleet.ships for mount in figures.ortillery(ship, theatre.rules)]


def _shots(theatre: Theatre, fleet: Fleet) -> Iterator[bool]:
    """Spend a shot each time that one is asked for, emptying one system before using the next."""
    for ship, mount in sorted(_guns(theatre, fleet), key=lambda gun: figures.shots_left(*gun)):
        while figures.shots_left(ship, mount) > 0:
            ship.damage = replace(ship.damage, spent=tuple(sorted((*ship.damage.spent, mount.id))))
            ship.fought_turn = theatre.engagement.turn
            yield True


def _mark_damage(theatre: Theatre, garrison: Garrison, base: Ship, shelled: Bombarded) -> None:
    """Squadrons are lost with their bays."""
    for squadron in base.squadrons[0 if shelled.destroyed else figures.bays(base, theatre.rules) :]:
        theatre.lose_fighters(garrison.faction, squadron, squadron.fighters, "bombarded")
    if shelled.destroyed:
        garrison.bases.remove(base)
        theatre.log.lose(garrison.faction, "bombarded", [hull_item(base)], theatre.system.id)
    else:
        base.damage = replace(base.damage, boxes=base.damage.boxes + sum(shelled.dice))
        base.fought_turn = theatre.engagement.turn
