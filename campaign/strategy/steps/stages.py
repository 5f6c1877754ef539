"""An engagement's state machine: contact, space, landing, ground, done."""

from collections.abc import Callable

from campaign.strategy.state.engagements import Stage
from campaign.strategy.steps.contact import settle_contact
from campaign.strategy.steps.ground import contest_zones, fall_back
from campaign.strategy.steps.landings import attack_bases, move_troops
from campaign.strategy.steps.theatre import Theatre


def advance(theatre: Theatre) -> None:
    """Run an engagement until it waits for a battle or is done."""
    engagement = theatre.engagement
    while engagement.stage != "done" and not engagement.awaited:
        engagement.stage = _STAGES[engagement.stage](theatre)


def _contact(theatre: Theatre) -> Stage:
    settle_contact(theatre)
    return "space" if theatre.engagement.space else "landing"


def _after_space_battle(theatre: Theatre) -> Stage:
    return "contact"


def _landing(theatre: Theatre) -> Stage:
    attack_bases(theatre)
    if theatre.engagement.space:
        return "space"
    move_troops(theatre)
    return "ground"


def _ground(theatre: Theatre) -> Stage:
    contest_zones(theatre)
    if theatre.engagement.ground:
        return "ground"
    fall_back(theatre)
    return "done"


_STAGES: dict[Stage, Callable[[Theatre], Stage]] = {
    "contact": _contact,
    "space": _after_space_battle,
    "landing": _landing,
    "ground": _ground,
}
