"""Bots that each push one idea to its limit, to show whether the rules let that idea win.

Like the standard bot, a style reads only its faction's view and keeps no memory.
"""

from campaign.strategy.bots import orders_for
from campaign.strategy.bots.styles.style import Style

__all__ = ["STYLES", "Style"]

STYLES: dict[str, Style] = {
    "standard": Style("The bot that fills an empty seat.", orders_for),
    "idle": Style("Gives no orders.", lambda view: []),
}
