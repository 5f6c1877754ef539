"""Everything that it has goes at the nearest rival's capital from the first turn, and then at the next."""

from campaign.strategy.bots import economy, ground, organisation
from campaign.strategy.bots.missions import Task
from campaign.strategy.bots.staff import Staff
from campaign.strategy.orders import Hold, Merge, Move, Order, SetStance
from campaign.strategy.state.forces import Fleet
from campaign.strategy.view import FactionView


def orders(view: FactionView) -> list[Order]:
    staff = Staff(view)
    flagships: dict[str, Fleet] = {}
    for fleet in staff.fleets():
        if flagships.setdefault(fleet.system, fleet) is not fleet:
            staff.give(Merge(fleet=fleet.id, into=flagships[fleet.system].id))
    organisation.embark_troops(staff)
    target = _target(staff)
    tasks = [_task(staff, fleet, target) for fleet in staff.fleets()]
    economy.spend(staff, tasks)
    for task in tasks:
        fleet = task.fleet
        staff.give(Hold(fleet=fleet.id) if fleet.system == task.system else Move(fleet=fleet.id, to=task.system))
        staff.give(SetStance(fleet=fleet.id, stance="fight" if staff.is_armed(fleet) else "withdraw"))
    ground.invade(staff, tasks)
    ground.march(staff)
    return staff.orders


def _target(staff: Staff) -> str | None:
    """Its own capital, if that is lost."""
    if not staff.me.capital:
        return None
    jumps = staff.starmap.within(staff.me.capital)
    capitals = (faction.capital for faction in staff.view.factions.values() if faction.capital)
    return min(filter(staff.wanted_zones, capitals), key=jumps.__getitem__, default=None)


def _task(staff: Staff, fleet: Fleet, target: str | None) -> Task:
    """A new transport waits a turn for its troops."""
    if target is None:
        return Task(fleet, "guard", fleet.system)
    if staff.has_transport(fleet) and not fleet.troops and fleet.system != target and fleet.system in staff.worlds:
        return Task(fleet, "take-on-troops", fleet.system)
    return Task(fleet, "attack", target)
