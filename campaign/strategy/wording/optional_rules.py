"""The events of the optional rules in English."""

from campaign.strategy import events
from campaign.strategy.wording.names import Line, Names


def world_held_out(event: events.WorldHeldOut, names: Names) -> Line:
    world, besiegers = names.system(event.system), names.who(event.besiegers)
    text = {
        "siege": f"{besiegers} laid siege to {world}, which falls next turn unless that fleet leaves or is driven off.",
        "weak": f"{world} held out, since {besiegers} had too few points of warships in orbit.",
        "bases": f"{world} held out behind its bases, since {besiegers} had too few points of warships in orbit.",
    }[event.cause]
    return Line(text)


def neutrals_scattered(event: events.NeutralsScattered, names: Names) -> Line:
    return Line(f"Neutral ships that were driven from {names.system(event.system)} scattered, and are gone for good.")


def world_scouted(event: events.WorldScouted, names: Names) -> Line:
    return Line(f"{names.system(event.system)} is scouted: it pays {event.income:,} FTP a turn.")


def discovered(event: events.Discovered, names: Names) -> Line:
    unlocked = f" It unlocks: {'; '.join(event.unlocks)}." if event.unlocks else ""
    return Line(f"Research into {event.name} is complete.{unlocked}")
