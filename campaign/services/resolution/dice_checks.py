"""The check that C17 promises: a revealed seed fits its hash, and a battle's dice came from that seed."""

from uuid import UUID

from django.http import Http404
from msgspec import Struct

from campaign.models.campaigns import Mode
from campaign.services.access import Access, visible_battles
from campaign.services.battles.battles import frozen_battle
from campaign.services.play.commitments import commitments
from campaign.strategy.state.streams import commitment, stream, stream_seed

_DICE_SHOWN = 20


class Stream(Struct, frozen=True):
    """The dice for one purpose at one system: the stream's own seed, and its first rolls taken as D6."""

    system: str
    purpose: str
    seed: str
    rolls: list[int]


class BattleCheck(Struct, frozen=True):
    battle: UUID
    title: str
    stream: Stream
    matches: bool
    """The battle was fought with the stream that `seed` gives."""
    seed: str
    """The turn's seed or, if the battle was over before that seed was given, the one that it replaced."""


class TurnCheck(Struct, frozen=True):
    turn: int
    hash: str
    seed: str
    hash_of_seed: str
    battles: list[BattleCheck]
    """Those that you may know of, and that the site rolled for."""


def check_turn(access: Access, turn: int) -> TurnCheck:
    """Work the check for a turn whose seed is revealed."""
    of_turn = [one for one in commitments(access.campaign) if one.turn == turn]
    published = next((one for one in of_turn if not one.replaced), None)
    if published is None or published.seed is None:
        raise Http404
    checks = []
    for battle in visible_battles(access).filter(turn=turn, settled_by__in=[Mode.ENGINE, Mode.ONLINE]):
        purpose, used = f"battle {battle.key}", frozen_battle(battle).seed
        fitting = (one.seed for one in of_turn if one.seed and stream_seed(one.seed, battle.system, purpose) == used)
        seed = next(fitting, published.seed)
        derived = roll_stream(seed, battle.system, purpose)
        checks.append(BattleCheck(battle.id, battle.title, derived, derived.seed == used, seed))
    return TurnCheck(turn, published.hash, published.seed, commitment(published.seed), checks)


def roll_stream(seed: str, system: str, purpose: str) -> Stream:
    return Stream(system, purpose, stream_seed(seed, system, purpose), stream(seed, system, purpose).rolls(_DICE_SHOWN))
