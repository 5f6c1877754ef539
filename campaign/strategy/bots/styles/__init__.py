"""Bots that each push one idea to its limit, to show whether the rules let that idea win.

Like the standard bot, a style reads only its faction's view and keeps no memory.
"""

from campaign.strategy.bots.styles import fighters, giant, gunboats, rush, sandbag, swarm, troops, turtle, wanderer
from campaign.strategy.bots.styles.style import Style

__all__ = ["STYLES", "Style"]

STYLES: dict[str, Style] = {
    "swarm": Style("A swarm of the cheapest hulls", swarm.orders, swarm.designs),
    "gunboats": Style("All gunboats", gunboats.orders, gunboats.designs),
    "turtle": Style("A turtle that digs in", turtle.orders, turtle.designs),
    "rush": Style("A rush at the capitals", rush.orders),
    "fighters": Style("All hyperspace fighters", fighters.orders, fighters.designs),
    "troops": Style("All troops", troops.orders, troops.designs),
    "giant": Style("One giant ship", giant.orders, giant.designs),
    "sandbag": Style("Falling behind on purpose", sandbag.orders),
    "idle": Style("Doing nothing", lambda view: []),
    "random": Style("Moving at random", wanderer.orders),
}
