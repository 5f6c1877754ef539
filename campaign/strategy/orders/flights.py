"""Orders for squadrons and probes (C6, X8, X17, X20)."""

from collections.abc import Hashable

from msgspec.structs import replace

from campaign.strategy.events import ProbeSent
from campaign.strategy.orders.draft import BaseOrder, Draft, Id, Refusal, Step
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Fleet, HyperspaceStrike, Probe


class Strike(BaseOrder, frozen=True, kw_only=True, tag="strike"):
    """Send a hyperspace squadron from its base to join whatever happens at a system. It is away next turn too."""

    step = Step.OPERATIONS
    squadron: Id
    target: Id
    attack_bases: bool = True

    @property
    def slot(self) -> Hashable:
        return "mission", self.squadron

    def describe(self, draft: Draft) -> str:
        bases = "" if self.attack_bases else ", leaving any bases alone"
        return f"{draft.name(self.squadron)} strikes at {draft.system_name(self.target)}{bases}."

    def apply(self, draft: Draft) -> None:
        place, host, squadron = draft.squadron(self.squadron)
        if not figures.has_hyperdrive(squadron.design):
            raise Refusal(f"{squadron.name} has no hyperdrives", "X8")
        if isinstance(place, Fleet) and not draft.rules.carriers_launch_strikes:
            raise Refusal(f"strikes fly from ground bases, and {squadron.name} is aboard {host.name}", "X8")
        _need_range(draft, draft.view.system_of(place), self.target, "X8")
        draft.place_squadron(squadron, None)
        draft.view.strikes[squadron.id] = HyperspaceStrike(
            faction=draft.me.id,
            squadron=squadron,
            home=host.id,
            target=self.target,
            turn=draft.view.turn,
            attacks_bases=self.attack_bases,
        )


class CoverZone(BaseOrder, frozen=True, kw_only=True, tag="cover-zone"):
    """Have a squadron keep enemy transit boats out of a zone while it is in that system; with no zone, end that."""

    step = Step.OPERATIONS
    stands = True
    squadron: Id
    zone: Id | None = None

    @property
    def slot(self) -> Hashable:
        return "mission", self.squadron

    def describe(self, draft: Draft) -> str:
        return f"{draft.name(self.squadron)} covers {draft.zone_name(self.zone) if self.zone else 'no zone'}."

    def apply(self, draft: Draft) -> None:
        place, _, squadron = draft.squadron(self.squadron)
        if self.zone:
            system = place.destination if isinstance(place, Fleet) else draft.view.system_of(place)
            if draft.system_of_zone(self.zone).id != system:
                raise Refusal(f"{squadron.name} will not be at {draft.zone_name(self.zone)}", "X20")
            if figures.is_speeder(squadron.design):
                raise Refusal("speeders never leave their base's zone, and always cover it", "X10")
        squadron.covers = self.zone


class KeepEndurance(BaseOrder, frozen=True, kw_only=True, tag="keep-endurance"):
    """Have a squadron hold one turn of endurance back for air support, until told otherwise."""

    stands = True
    squadron: Id
    keep: bool = True

    @property
    def slot(self) -> Hashable:
        return "endurance", self.squadron

    def describe(self, draft: Draft) -> str:
        if self.keep:
            return f"{draft.name(self.squadron)} keeps a turn of endurance back for air support."
        return f"{draft.name(self.squadron)} may spend all its endurance in space."

    def apply(self, draft: Draft) -> None:
        draft.squadron(self.squadron)[2].keeps_reserve = self.keep


class LaunchProbe(BaseOrder, frozen=True, kw_only=True, tag="probe"):
    """Fire a hyperspace probe from where its ship starts the turn. It shows its target until the next turn's moves."""

    step = Step.OPERATIONS
    ship: Id
    target: Id

    @property
    def slot(self) -> Hashable:
        return "probe", self.ship, self.target

    def describe(self, draft: Draft) -> str:
        return f"{draft.name(self.ship)} sends a probe to {draft.system_name(self.target)}."

    def apply(self, draft: Draft) -> None:
        place, ship = draft.hull(self.ship)
        loaded = figures.probes(ship, draft.rules)
        if not loaded:
            raise Refusal(f"{ship.name} has no hyperspace probe ready", "X17")
        _need_range(draft, draft.view.system_of(place), self.target, "C6")
        ship.damage = replace(ship.damage, spent=(*ship.damage.spent, loaded[0].id))
        draft.view.probes.append(Probe(faction=draft.me.id, system=self.target))
        draft.log.tell(ProbeSent(faction=draft.me.id, system=self.target, ship=ship.name))


def _need_range(draft: Draft, origin: str, target: str, rule: str) -> None:
    if draft.system(target).id not in draft.view.starmap.within(origin, draft.me.navigation):
        jumps = f"{draft.me.navigation} jump{'s' if draft.me.navigation > 1 else ''}"
        raise Refusal(f"{draft.system_name(target)} is more than {jumps} from {draft.system_name(origin)}", rule)
