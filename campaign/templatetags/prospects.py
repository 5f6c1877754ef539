"""Rough figures about a battle, in words that claim no more than is known."""

from collections.abc import Sequence

from django import template

register = template.Library()


@register.filter
def playing_time(minutes: int) -> str:
    """
    >>> [playing_time(minutes) for minutes in (45, 60, 90, 120)]
    ['about 45 minutes', 'about 1 hour', 'about 1½ hours', 'about 2 hours']
    """
    hours, quarters = divmod(round(minutes / 15), 4)
    if not hours:
        return f"about {minutes} minutes"
    return f"about {hours}{('', '¼', '½', '¾')[quarters]} hour{'s' * (minutes > 60)}"


@register.filter
def odds_between(first_wins: float, sides: Sequence[str]) -> str:
    """
    >>> [odds_between(chance, ["Red", "Blue"]) for chance in (0.52, 0.3, 1)]
    ['about even', 'about 7 in 10 for Blue', 'nearly certain for Red']
    """
    tenths = round(10 * max(first_wins, 1 - first_wins))
    if tenths == 5:
        return "about even"
    return f"{'nearly certain' if tenths == 10 else f'about {tenths} in 10'} for {sides[first_wins < 0.5]}"
