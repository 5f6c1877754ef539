"""One engagement's forces at work. Nothing here reaches outside its system."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from campaign.strategy.events import AceKilled, LossCause, PrisonerNews, WarNews
from campaign.strategy.state import figures
from campaign.strategy.state.arms import in_command, in_strength
from campaign.strategy.state.engagements import Assault, Engagement, Sides
from campaign.strategy.state.forces import Fleet, Garrison, HyperspaceStrike, Prisoner, Ship, Squadron
from campaign.strategy.state.lots import lot
from campaign.strategy.state.manifests import fighter_item, troop_items
from campaign.strategy.state.streams import stream, stream_seed
from campaign.strategy.steps.log import Log
from campaign.strategy.steps.positions import can_leave, leave_stragglers
from campaign.strategy.world import World
from groundbridge.troops.units import Unit
from tabletop.dice import Dice


class Theatre:
    """Methods that take `factions` leave out whatever is retreating."""

    def __init__(self, world: World, engagement: Engagement, log: Log) -> None:
        self.world = world
        self.engagement = engagement
        self.log = log
        self.rules = engagement.rules
        self.system = world.starmap.system(engagement.system)

    def dice(self, purpose: str) -> Dice:
        return stream(self.engagement.seed, self.system.id, purpose)

    def seed(self, purpose: str) -> str:
        return stream_seed(self.engagement.seed, self.system.id, purpose)

    def lot(self, faction: str) -> str:
        return lot(self.engagement.seed, faction)

    def next_key(self, kind: str) -> str:
        self.engagement.battles_begun += 1
        return f"{self.engagement.turn}-{self.system.id}-{kind}-{self.engagement.battles_begun}"

    def zone_name(self, zone: str) -> str:
        return self.world.starmap.zones[zone].name

    def side_name(self, factions: Iterable[str]) -> str:
        return " and ".join(self.world.factions[faction].name for faction in factions)

    def all_fleets(self) -> list[Fleet]:
        fleets = (self.world.fleets[key] for key in self.engagement.fleets)
        return sorted(fleets, key=lambda fleet: (self.lot(fleet.faction), fleet.id))

    def all_strikes(self) -> list[HyperspaceStrike]:
        strikes = (self.world.strikes[key] for key in self.engagement.strikes)
        return sorted(strikes, key=lambda strike: (self.lot(strike.faction), strike.squadron.id))

    def all_garrisons(self) -> list[Garrison]:
        return [self.world.garrisons[zone.id] for zone in self.system.zones if zone.id in self.world.garrisons]

    def fleets(self, factions: Collection[str]) -> list[Fleet]:
        retreating = self.engagement.retreating
        return [fleet for fleet in self.all_fleets() if fleet.faction in factions and fleet.id not in retreating]

    def strikes(self, factions: Collection[str]) -> list[HyperspaceStrike]:
        retreating = self.engagement.retreating
        return [one for one in self.all_strikes() if one.faction in factions and one.squadron.id not in retreating]

    def garrisons(self, factions: Collection[str]) -> list[Garrison]:
        return [garrison for garrison in self.all_garrisons() if garrison.faction in factions]

    def ships(self, factions: Collection[str]) -> list[Ship]:
        return [ship for fleet in self.fleets(factions) for ship in fleet.ships]

    def bases(self, factions: Collection[str]) -> list[Ship]:
        return [base for garrison in self.garrisons(factions) for base in garrison.bases]

    def able_squadrons(self, factions: Collection[str]) -> list[Squadron]:
        """Those in bays or on strikes that have endurance left."""
        squadrons = [one for host in (*self.ships(factions), *self.bases(factions)) for one in host.squadrons]
        squadrons += [strike.squadron for strike in self.strikes(factions)]
        return [squadron for squadron in squadrons if figures.endurance_left(squadron, self.rules) > 0]

    def hosts(self, faction: str) -> list[Ship]:
        """All of a faction's ships and bases here, retreating or not."""
        afloat = [ship for fleet in self.all_fleets() if fleet.faction == faction for ship in fleet.ships]
        return afloat + self.bases([faction])

    def enemies_of(self, faction: str) -> list[str]:
        return [other for other in sorted(self.engagement.allies) if self.engagement.are_hostile(faction, other)]

    def holds_orbit(self, faction: str) -> bool:
        """Allies' ships count toward the armed strength that it takes (C19)."""
        friends = self.fleets([faction, *self.engagement.allies.get(faction, ())])
        return bool(self.fleets([faction])) and in_command(friends, self.rules) and not self.is_opposed(faction)

    def is_opposed(self, faction: str) -> bool:
        return in_strength(self.fleets(self.enemies_of(faction)), self.rules)

    def hostile_garrison(self, faction: str, zone: str) -> Garrison | None:
        garrison = self.world.garrisons.get(zone)
        return garrison if garrison and self.engagement.are_hostile(faction, garrison.faction) else None

    def has_arrived(self, fleet: Fleet) -> bool:
        """Whether its ground orders are meant for this system."""
        return not fleet.route

    def enlist(self, fleet: Fleet) -> Fleet:
        fleet.engaged = True
        self.engagement.fleets.append(fleet.id)
        return fleet

    def disband_empty_fleets(self) -> None:
        for fleet in self.all_fleets():
            if not fleet.ships:
                del self.world.fleets[fleet.id]
                self.engagement.fleets.remove(fleet.id)

    def withdraw(self, fleet: Fleet) -> None:
        """Mark a fleet to leave at the turn's end. Ships that cannot jump stay, and face what comes."""
        if can_leave(self.world, fleet):
            if stragglers := leave_stragglers(self.world, fleet, self.log):
                self.enlist(stragglers)
            self.engagement.retreating.append(fleet.id)

    def assault(self, faction: str, zone: str, rescue: str | None = None) -> Assault:
        """The troops of a faction that wait to fight for a zone; a new, empty party if it has none there."""
        for assault in self.engagement.assaults:
            if (assault.faction, assault.zone, assault.rescue, assault.state) == (faction, zone, rescue, "waiting"):
                return assault
        self.engagement.assaults.append(Assault(faction=faction, zone=zone, rescue=rescue))
        return self.engagement.assaults[-1]

    def lose_fighters(self, faction: str, squadron: Squadron, count: int, cause: LossCause) -> None:
        """Take fighters from a squadron, and the squadron from its bay or strike once none is left."""
        if count <= 0:
            return
        self.log.lose(faction, cause, [fighter_item(squadron, count)], self.system.id)
        squadron.fighters -= count
        if squadron.fighters:
            return
        if squadron.design.ace:
            self.lose_ace(faction, squadron)
        if squadron.id in self.engagement.strikes:
            self.engagement.strikes.remove(squadron.id)
            del self.world.strikes[squadron.id]
        for host in self.hosts(faction):
            host.squadrons = [other for other in host.squadrons if other is not squadron]

    def lose_ace(self, faction: str, squadron: Squadron) -> None:
        squadron.design = replace(squadron.design, ace=False)
        self.log.tell(AceKilled(faction=faction, system=self.system.id, squadron=squadron.name))

    def surrender(self, faction: str, units: Iterable[Unit], captor: str | None, cause: LossCause) -> None:
        """Lose units whole. Their heroes become the prisoners of any `captor`."""
        units = list(units)
        self.log.lose(faction, cause, troop_items(units), self.system.id)
        for unit in units:
            if captor and unit.type.kind == "hero":
                self.imprison(unit.id, unit.name, faction, captor, unit)

    def imprison(self, prisoner_id: str, name: str, faction: str, captor: str, hero: Unit | None) -> None:
        self.world.prisoners[prisoner_id] = Prisoner(
            id=prisoner_id,
            name=name,
            kind="hero" if hero else "ace",
            faction=faction,
            captor=captor,
            system=self.system.id,
            unit=hero,
        )
        news = PrisonerNews(system=self.system.id, name=name, owner=faction, captor=captor, news="taken")
        self.log.tell(news, (faction, captor))

    def report_fighting(self, sides: Sides, zone: str | None = None) -> None:
        if self.rules.war_news:
            self.log.announce(WarNews(system=self.system.id, news="battle", factions=sides[0] + sides[1], zone=zone))
