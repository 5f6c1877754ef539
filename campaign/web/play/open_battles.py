"""The open battles beside the map, each with what it asks of this reader."""

from dataclasses import dataclass, replace

from campaign.models.battles import Battle, ResultReport
from campaign.models.campaigns import Mode
from campaign.models.nights import Table
from campaign.services.access import Access, visible_battles
from campaign.services.online.campaign_games import awaiting
from campaign.services.play.deadlines import local_time
from campaign.services.terms.terms import offers_to


@dataclass(frozen=True)
class ListedBattle:
    battle: Battle
    state: str
    action: str
    is_urgent: bool
    """The battle waits for this reader, and not for someone else."""


def listed_battles(access: Access) -> list[ListedBattle]:
    battles = list(visible_battles(access).unsettled().exclude(mode=Mode.ENGINE))
    if not battles:
        return []
    to_move = set(awaiting(access))
    pending = ResultReport.objects.filter(
        battle__in=battles, status=ResultReport.Status.PENDING, battle__combatants__faction=access.faction or ""
    )
    is_own = {
        battle: side == own for battle, side, own in pending.values_list("battle", "side", "battle__combatants__side")
    }
    listed = [_listed(access, battle, battle.id in to_move, is_own.get(battle.id)) for battle in battles]
    offers = offers_to(access)
    return [
        replace(one, state=f"{one.state} Terms are offered: see Battles.") if one.battle.id in offers else one
        for one in listed
    ]


def _listed(access: Access, battle: Battle, has_the_move: bool, entered_the_result: bool | None) -> ListedBattle:
    """`entered_the_result` is None unless a report waits for an answer, as a correction may during a dispute."""
    if battle.awaits_correction:
        return ListedBattle(battle, "The referee has undone its result.", "See the result", True)
    if battle.status == Battle.Status.DISPUTED and entered_the_result is None:
        return ListedBattle(battle, "The result is disputed, and waits for the referee.", "See the result", False)
    if entered_the_result:
        return ListedBattle(battle, "Your result waits for the other side to confirm it.", "See the result", False)
    if battle.status in (Battle.Status.REPORTED, Battle.Status.DISPUTED):
        return ListedBattle(battle, "A result is in, to be confirmed or disputed.", "See the result", True)
    if battle.kind == Battle.Kind.GROUND:
        return ListedBattle(battle, _appointment(access, battle), "Open the briefing", True)
    if battle.mode == Mode.TABLE:
        return ListedBattle(battle, _appointment(access, battle), "Go to the battle", True)
    state = "Your move." if has_the_move else "Online, and not your move."
    return ListedBattle(battle, state, "Go to the battle", has_the_move)


def _appointment(access: Access, battle: Battle) -> str:
    if not access.campaign.has_nights:
        return "To be fought at a table."
    if battle.game_night is None:
        return "To be fought at a table, if game night has room for it."
    table = Table.objects.standing().filter(battle=battle).first()
    return f"{local_time(access.campaign, battle.game_night)}{f', table {table.number}' if table else ''}."
