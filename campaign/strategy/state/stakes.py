"""Points that count for more as a campaign goes on (C21)."""

from campaign.strategy.settings import CampaignRules

_MULTIPLES = (1, 2, 4)
"""For each equal part of a campaign."""


def stakes(rules: CampaignRules, turn: int) -> int:
    """What a turn's points are multiplied by.

    >>> [stakes(CampaignRules(turn_limit=10), turn) for turn in range(1, 11)]
    [1, 1, 1, 2, 2, 2, 4, 4, 4, 4]
    """
    return max((multiple for first, multiple in rises(rules) if first <= turn), default=1)


def rises(rules: CampaignRules) -> list[tuple[int, int]]:
    """Each turn on which the stakes rise, with the new multiple."""
    parts = len(_MULTIPLES)
    if not rules.rising_stakes or rules.turn_limit < parts:
        return []
    return [(rules.turn_limit * part // parts + 1, _MULTIPLES[part]) for part in range(1, parts)]
