"""Where each ship should be: in the fight, over a zone, alongside a prize, or safe behind the line."""

from spacebattle.captains.appraisal import own_worth
from spacebattle.captains.boarding import boarding_manoeuvre
from spacebattle.captains.chart import place_of
from spacebattle.captains.gunnery import zones_to_attack
from spacebattle.captains.hazards import Hazard, hazards_near
from spacebattle.captains.helm import Engagement
from spacebattle.captains.manoeuvres import Handling, Manoeuvre, manoeuvre
from spacebattle.captains.navigation import approach_speed, steer_for
from spacebattle.captains.plot import Track, likely_enemy_place
from spacebattle.captains.situation import Situation
from spacebattle.decisions import OrderOptions
from spacebattle.views import ShipView, SideView

_BEHIND_THE_LINE = 14.0
_SAFE_RANGE = 30.0
"""Beyond most guns, and near enough for spent fighters to get home."""
_FIGHTING_RANGE = 40.0
"""Further from its prey than this, a ship only closes the range."""
_CRUISING_RANGE = 60.0
"""Further than this, it closes as fast as it can still stop."""
_OVER_THE_ZONE = 3.0
_LOADED_CAUTION = 1.5


class Helm:
    """One ship's choice of manoeuvre for this turn."""

    __slots__ = ("_handling", "_hazards", "_place", "_ship", "_situation", "_spins")

    def __init__(self, situation: Situation, ship: ShipView, options: OrderOptions) -> None:
        self._situation, self._ship, self._spins = situation, ship, options.spins
        self._place = complex(ship.y, ship.x)
        self._handling = Handling(options.thrust, options.most_turn, options.turning_speed)
        self._hazards: list[Hazard] = []
        if situation.hazards:
            self._hazards = hazards_near(situation.hazards, self._place, ship.velocity + options.thrust)

    def choose(self) -> Manoeuvre:
        situation, ship = self._situation, self._ship
        if ship.zone is not None or not (self._handling.thrust or self._spins):
            return manoeuvre(ship.course, ship.velocity)
        if situation.view.planet and (zone := self._errand()) is not None:
            return self._stop_at(zone, _OVER_THE_ZONE)
        if not situation.tracks:
            clue = likely_enemy_place(situation.view)
            return manoeuvre(ship.course, ship.velocity) if clue is None else self._stop_at(clue, 8)
        if ship.marines.sgp and (alongside := boarding_manoeuvre(situation, ship, self._handling, self._spins)):
            return alongside
        if ship.id not in situation.line and self._can_hang_back():
            return self._stand_off()
        return self._fight(situation.prey_of(self._place))

    def _errand(self) -> complex | None:
        """The zone that the ship has to land troops in or to bombard, if it is free to go there."""
        view, ship = self._situation.view, self._ship
        is_needed = ship.id in self._situation.line and bool(self._situation.tracks)
        based = {contact.zone for contact in view.contacts.values()}
        for landing in view.landings:
            if landing.ship == ship.id and (landing.by_shuttle or landing.zone not in based):
                return zone_place(view, landing.zone)
        if has_loaded(ship, "ortillery") and not (is_needed and len(self._situation.line) < 3):
            zones = zones_to_attack(view)
            if zones and (not is_needed or view.doctrine.bombard):
                return zone_place(view, zones[0])
        return None

    def _can_hang_back(self) -> bool:
        """Others can do the fighting, and there is time to leave it to them."""
        situation = self._situation
        if self._ship.troop_load and situation.line:
            return True
        is_armed = situation.appraiser.armament(situation.view, self._ship).strength > 0
        if not is_armed and _has_missiles(self._ship):
            return False
        return not is_armed or (situation.patience > 0 and (bool(situation.line) or situation.has_fighters))

    def _stand_off(self) -> Manoeuvre:
        threat = self._situation.nearest_track(self._place)
        assert threat is not None
        shield = self._situation.line_centre
        away = (self._place if shield is None else shield) - threat.later
        gap = _SAFE_RANGE if shield is None else max(_SAFE_RANGE, abs(away) + _BEHIND_THE_LINE)
        return self._stop_at(threat.later + away / abs(away) * gap if away else self._place, 4)

    def _fight(self, prey: Track) -> Manoeuvre:
        situation, ship, handling = self._situation, self._ship, self._handling
        armament = situation.appraiser.armament(situation.view, ship)
        gap = abs(prey.place - self._place)
        opening = int(abs(prey.later - self._place) - gap)
        is_outrun = opening >= handling.fighting_speed - 1 and gap > armament.best_range + 6
        if is_outrun or not armament.strength:
            return self._steer(prey.later, approach_speed(gap - 12, handling.thrust, max(opening, 2)))
        if gap > _FIGHTING_RANGE:
            pace = min(situation.line_speed, handling.fighting_speed)
            return self._steer(prey.later, max(pace, approach_speed(gap - _CRUISING_RANGE, handling.thrust)))
        fear = situation.caution * own_worth(situation.view, ship, armament)
        if ship.troop_load and situation.view.doctrine.protect_transports:
            fear *= _LOADED_CAUTION
        engagement = Engagement(self._place, armament, ship.screens, fear, prey, situation.tracks)
        return engagement.best_manoeuvre(self._place, ship.course, ship.velocity, handling, self._spins, self._hazards)

    def _stop_at(self, goal: complex, near_enough: float) -> Manoeuvre:
        ship, gap = self._ship, abs(goal - self._place)
        if gap <= near_enough:
            return self._steer(self._place, 0)
        return self._steer(goal, approach_speed(gap - near_enough / 2, max(1, ship.thrust)))

    def _steer(self, goal: complex, speed: int) -> Manoeuvre:
        ship = self._ship
        return steer_for(
            goal, speed, self._place, ship.course, ship.velocity, self._handling, self._spins, self._hazards
        )


def zone_place(view: SideView, name: str) -> complex:
    assert view.planet is not None
    return next(place_of(zone) for zone in view.planet.zones if zone.name == name)


def has_loaded(ship: ShipView, system_type: str) -> bool:
    return any(
        ship.damage.spent.count(mount.id) < mount.shots for mount in ship.sheet.working(system_type, ship.damage)
    )


def _has_missiles(ship: ShipView) -> bool:
    return any(has_loaded(ship, mount.type) for mount in ship.sheet.mounts if mount.shots and mount.type != "ortillery")
