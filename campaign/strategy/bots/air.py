"""Hyperspace strikes, fighter cover and probes (X8, X17, X20)."""

from campaign.strategy.bots.missions import Task
from campaign.strategy.bots.staff import Staff
from campaign.strategy.orders import CoverZone, LaunchProbe, Strike
from campaign.strategy.state import figures

_POINTS_A_FIGHTER_CAN_TAKE_ON = 30


def fly_strikes(staff: Staff, tasks: list[Task]) -> None:
    """A base's squadrons fly together: to a fight that a fleet is starting, or else at a fleet weak enough to raid."""
    attacked = {
        task.system
        for task in tasks
        if task.purpose == "attack"
        and len(task.fleet.route) <= staff.me.navigation
        and (staff.threat(task.system) or any(staff.wanted_zones(task.system).values()))
    }
    for home in staff.worlds:
        bases = (base for garrison in staff.garrisons(home) for base in garrison.bases)
        wing = [squadron for base in bases for squadron in base.squadrons if figures.has_hyperdrive(squadron.design)]
        if not wing or staff.threat(home):
            continue
        in_range = [system for system in staff.starmap.within(home, staff.me.navigation) if not staff.is_locked(system)]
        most = _POINTS_A_FIGHTER_CAN_TAKE_ON * sum(squadron.fighters for squadron in wing)
        prey = [system for system in in_range if system in staff.view.in_sight and 0 < staff.threat(system) <= most]
        if targets := sorted(attacked.intersection(in_range)) or sorted(prey):
            target = max(targets, key=staff.threat)
            for squadron in wing:
                staff.give(Strike(squadron=squadron.id, target=target, attack_bases=False))


def cover_zones(staff: Staff) -> None:
    """Squadrons that stay at a threatened world keep enemy boats out of its zones that have no base to do so."""
    for system in filter(staff.threat_near, staff.worlds):
        garrisons = staff.garrisons(system)
        wing = [squadron for garrison in garrisons for base in garrison.bases for squadron in base.squadrons]
        wing += [one for fleet in staff.fleets() if staff.stays_at(fleet, system) for one in fleet.squadrons]
        able = (squadron for squadron in wing if not figures.is_speeder(squadron.design))
        for squadron, zone in zip(able, (held.zone for held in garrisons if not held.bases), strict=False):
            if squadron.covers != zone:
                staff.give(CoverZone(squadron=squadron.id, zone=zone))


def send_probes(staff: Staff, tasks: list[Task]) -> None:
    """Each probe looks at the richest unseen world in range to which no fleet is going."""
    covered = {*staff.view.in_sight, *(task.system for task in tasks)}
    for fleet in staff.fleets():
        for ship in fleet.ships:
            if not figures.probes(ship, staff.rules):
                continue
            unseen = map(staff.starmap.system, staff.starmap.within(fleet.system, staff.me.navigation).keys() - covered)
            if worlds := [(system.planet.income, system.id) for system in unseen if system.planet]:
                target = max(worlds)[1]
                covered.add(target)
                staff.give(LaunchProbe(ship=ship.id, target=target))
