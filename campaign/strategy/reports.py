"""Turn reports, the ledger, the gazette and the standings.

Each takes the reader's view and any events, and leaves out those that the reader may not see.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from campaign.strategy import events as happenings
from campaign.strategy.events import Event
from campaign.strategy.knowledge import FleetSighting
from campaign.strategy.orders.draft import listed
from campaign.strategy.view import BattleNotice, FactionView
from campaign.strategy.wording import Line, Names, Topic, tell, topic_of
from campaign.strategy.wording.affairs import ledger_entry
from campaign.strategy.wording.names import itemised, items_text
from groundbridge.wording import counted

_HEADLINES = (
    happenings.CampaignEnded,
    happenings.FactionNews,
    happenings.SpaceBattleFought,
    happenings.GroundBattleFought,
    happenings.ZoneTaken,
    happenings.Overrun,
    happenings.Bombarded,
    happenings.PrisonerNews,
    happenings.AceKilled,
    happenings.Diplomacy,
    happenings.Retreated,
    happenings.Edited,
)
"""The kinds of event that lead a report, the weightiest first."""
_SETBACKS = (happenings.OrderFailed, happenings.TroopsHeldUp, happenings.StayedBehind)


class Section(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]


class TurnReport(Struct, frozen=True, kw_only=True):
    """What changed and what needs a decision, then everything by topic."""

    version: int = 1
    turn: int
    headlines: tuple[Line, ...]
    decisions: tuple[Line, ...]
    sections: tuple[Section, ...]


class LedgerLine(Struct, frozen=True, kw_only=True):
    turn: int
    faction: str
    account: happenings.Account
    text: str
    amount: int
    balance: int
    system: str | None


class GazetteItem(Struct, frozen=True):
    turn: int
    line: Line


class Standing(Struct, frozen=True, kw_only=True):
    """`total` counts secret points only once the campaign has ended. Equal totals share a place."""

    place: int
    faction: str
    name: str
    score: int
    secret_score: int | None
    total: int
    eliminated: bool
    winner: bool


def turn_report(view: FactionView, events: Iterable[Event]) -> TurnReport:
    """`events` are one turn's, and `view` is from just after the last of them."""
    seen, names = _gathered(_visible(view, events)), Names(view)
    told = [(event, tell(event, names)) for event in seen]
    sections = [
        Section(topic, tuple(line for event, line in told if topic_of(event) == topic)) for topic in get_args(Topic)
    ]
    sections.append(Section("Enemies in sight", tuple(_enemies_in_sight(view, names))))
    news = [(event, line) for event, line in told if not _is_routine(event)]
    headlines = [line for kind in _HEADLINES for event, line in news if isinstance(event, kind)]
    setbacks = [line for event, line in told if isinstance(event, _SETBACKS)]
    return TurnReport(
        turn=max((event.turn for event in seen), default=view.turn),
        headlines=(*headlines, *_summary(view, seen)),
        decisions=() if view.outcome else (*_open_battles(view, names), *setbacks, *_decisions(view, seen, names)),
        sections=tuple(section for section in sections if section.lines),
    )


def ledger(view: FactionView, events: Iterable[Event]) -> list[LedgerLine]:
    names = Names(view)
    return [
        LedgerLine(
            turn=event.turn,
            faction=event.faction,
            account=event.account,
            text=ledger_entry(event, names),
            amount=event.amount,
            balance=event.balance,
            system=event.system,
        )
        for event in _visible(view, events)
        if isinstance(event, happenings.Payment)
    ]


def gazette(view: FactionView, events: Iterable[Event]) -> list[GazetteItem]:
    """The public events, in the same words for every reader."""
    names = Names(view)
    names.reader = None
    return [GazetteItem(event.turn, tell(event, names)) for event in events if event.public]


def standings(view: FactionView) -> list[Standing]:
    totals = {key: faction.score + (faction.secret_score or 0) for key, faction in view.factions.items()}
    return [
        Standing(
            place=1 + sum(total > totals[faction.id] for total in totals.values()),
            faction=faction.id,
            name=faction.name,
            score=faction.score,
            secret_score=faction.secret_score,
            total=totals[faction.id],
            eliminated=faction.eliminated,
            winner=bool(view.outcome and faction.id in view.outcome.winners),
        )
        for faction in sorted(view.factions.values(), key=lambda faction: (-totals[faction.id], faction.name))
    ]


def fleet_counts(fleet: FleetSighting) -> str:
    """Such as "2 capital ships and 1 escort"."""
    counts = {"capital ship": fleet.capitals, "cruiser": fleet.cruisers, "escort": fleet.escorts}
    return listed(counted(count, noun) for noun, count in counts.items() if count)


def _visible(view: FactionView, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if view.viewer is None or event.public or view.viewer in event.seen_by]


def _is_routine(event: Event) -> bool:
    if isinstance(event, happenings.Edited):
        return event.routine
    return isinstance(event, happenings.PrisonerNews) and event.news == "moved"


def _gathered(events: Iterable[Event]) -> list[Event]:
    """Losses, gains and troop movements that differ only in what they list are told as one, where the first was."""
    gathered: dict[object, Event] = {}
    for number, event in enumerate(events):
        if isinstance(event, happenings.Lost | happenings.Gained):
            key: Event = replace(event, items=())
            earlier = gathered.get(key)
            joined = earlier.items if isinstance(earlier, happenings.Lost | happenings.Gained) else ()
            gathered[key] = replace(event, items=joined + event.items)
        elif isinstance(event, happenings.TroopsMoved):
            key = replace(event, units=(), sgp=0)
            earlier = gathered.get(key, key)
            assert isinstance(earlier, happenings.TroopsMoved)
            gathered[key] = replace(event, units=earlier.units + event.units, sgp=earlier.sgp + event.sgp)
        else:
            gathered[number] = event
    return list(gathered.values())


def _summary(view: FactionView, events: Sequence[Event]) -> Iterator[Line]:
    if view.viewer is None:
        return
    delivered = [event for event in events if isinstance(event, happenings.Gained) and event.cause == "built"]
    if items := [item for event in delivered for item in event.items]:
        yield Line(f"Delivered: {items_text(items)}.", itemised(items), "C12")
    if payments := [event for event in events if isinstance(event, happenings.Payment)]:
        earned = sum(payment.amount for payment in payments if payment.amount > 0)
        spent = earned - sum(payment.amount for payment in payments)
        yield Line(f"{earned:,} FTP came in and {spent:,} went out, leaving {payments[-1].balance:,}.", rule="C12")


def _open_battles(view: FactionView, names: Names) -> Iterator[Line]:
    for engagement in view.engagements.values():
        for battle in engagement.battles:
            text = f"The {battle.kind} battle at {_place(battle, engagement.system, names)} waits for its result."
            yield Line(text, rule="C15", system=engagement.system, battle=battle.key)


def _place(battle: BattleNotice, system: str, names: Names) -> str:
    return names.zone(battle.zone) if battle.zone else names.system(system)


def _decisions(view: FactionView, events: Sequence[Event], names: Names) -> Iterator[Line]:
    if view.viewer is None:
        return
    for suitor in view.offers_received:
        yield Line(
            f"You have an offer of alliance from {names.faction(suitor)}. Accept it, or let it stand.", rule="C2"
        )
    for event in events:
        if isinstance(event, happenings.IncomeStopped) and event.cause == "blockade":
            text = f"{names.system(event.system)} is blockaded, and pays nothing until the enemy is driven off."
            yield Line(text, rule="C12", system=event.system)
    for prisoner in view.prisoners.values():
        if prisoner.faction == view.viewer and prisoner.zone and not prisoner.freed:
            text = f"{prisoner.name} is held at {names.zone(prisoner.zone)}. Troops at that world can try a rescue."
            yield Line(text, rule="C11", system=prisoner.system)
    if view.me.treasury < 0:
        yield Line(f"You owe {-view.me.treasury:,} FTP. Scrap ships or take worlds to clear the debt.", rule="C12")
    if view.phase == "orders":
        idle = [fleet for fleet in view.fleets.values() if not (fleet.engaged or fleet.route or fleet.pursuing)]
        for fleet in sorted(idle, key=lambda fleet: fleet.name):
            if 0 < fleet.arrived_turn == view.turn - 1:
                yield Line(f"{fleet.name} awaits orders at {names.system(fleet.system)}.", system=fleet.system)


def _enemies_in_sight(view: FactionView, names: Names) -> Iterator[Line]:
    for system in view.in_sight if view.viewer else ():
        for fleet in view.enemies_at(system):
            text = f"At {names.system(system)}, a fleet of {names.faction(fleet.faction)}: {fleet_counts(fleet)}."
            yield Line(text, tuple(f"{ship.design}, MASS {ship.mass}" for ship in fleet.ships), "C14", system)
