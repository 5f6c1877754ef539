"""The referee's choices, and making a proposal so: tables, stand-ins, dates, and the engine for the rest."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.dispatch import receiver
from django.utils import timezone

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign, Mode
from campaign.models.nights import Chair, Table
from campaign.services import signals
from campaign.services.access import Access
from campaign.services.battles import battles
from campaign.services.errors import StaleError
from campaign.services.locks import locked
from campaign.services.nights import meetings, news, proposals
from campaign.services.nights.proposals import Proposal, ProposedGame
from campaign.services.play import turns
from tabletop.errors import InputError

Choice = Literal["play", "settle", "hold"]


def choose(access: Access, game: UUID, choice: Choice) -> None:
    """Give a game a table, leave it to the engine, or hold it over. A published one can only be held over."""
    access.require_referee()
    campaign = access.campaign
    with locked(campaign):
        before = proposals.propose(campaign)
        tables = proposals.tables_taken(campaign, before.starts_at).filter(battle__status=Battle.Status.OPEN)
        published = [table.battle for table in tables.select_related("battle")]
        known = [*published, *(one.battle for one in before.games), *before.held, *before.settled]
        battle = next((one for one in known if proposals.opaque_id(one.id) == game), None)
        if battle is None:
            raise StaleError("That game is no longer part of this night.")
        if battle in published:
            if choice != "hold":
                raise StaleError("That game has been published. It can still be held over.")
            _hold_over(campaign, battle, before.starts_at)
            turns.close_turn_if_due(campaign)
            return
        battle.plan = choice
        battle.save(update_fields=["plan"])
        if choice == "play":
            _require_seated(campaign, battle, before)


def _require_seated(campaign: Campaign, battle: Battle, before: Proposal) -> None:
    chosen = {battle, *(game.battle for game in before.games if game.battle.plan == Battle.Plan.PLAY)}
    if not chosen <= {game.battle for game in proposals.propose(campaign).games}:
        raise InputError(
            "That game cannot have a table: a side has nobody to play it, or its players or the last table "
            "have a game that you chose or published."
        )


def publish_as(access: Access, version: UUID | None = None) -> Proposal:
    """`version` is that of the proposal on the referee's page, so nothing is settled that they have not seen."""
    access.require_referee()
    return publish(access.campaign, version=version)


def publish(campaign: Campaign, now: datetime | None = None, *, version: UUID | None = None) -> Proposal:
    """Battles that open later can be published to the same night, while it has tables and people free."""
    with locked(campaign):
        if proposals.is_engine_at_work(campaign):
            raise StaleError("The site is still settling battles, and more may open. Try again in a moment.")
        proposal = proposals.propose(campaign, now)
        if version is not None and version != proposal.version:
            raise StaleError("The proposal has changed since you saw it, so nothing was published. Look it over.")
        news.tell_of_tables(campaign, [_set_table(campaign, proposal.starts_at, game) for game in proposal.games])
        for battle in proposal.held:
            _hold_over(campaign, battle, proposal.starts_at)
        for battle in proposal.settled:
            _clear_table(battle)
            battles.change_mode(campaign, battle, Mode.ENGINE)
        turns.close_turn_if_due(campaign)
    return proposal


def publish_if_due(campaign: Campaign) -> None:
    """For the clock."""
    if _is_due(campaign):
        with locked(campaign):
            if _is_due(campaign):
                publish(campaign)


def _is_due(campaign: Campaign) -> bool:
    now = timezone.now()
    moment = proposals.stands_at(campaign, now) if campaign.has_nights else None
    return moment is not None and moment <= now and not proposals.is_engine_at_work(campaign)


@receiver(signals.battle_opened)
def _hold_over_sequel(battle: Battle, **_: Any) -> None:
    """A landing that waited for a table's space battle has missed that night's plan, and the turn need not wait."""
    campaign = battle.campaign
    if not campaign.has_nights or battle.mode != Mode.TABLE or battle.game_night:
        return
    same_place = Table.objects.standing().filter(battle__campaign=campaign, battle__system=battle.system)
    if before := same_place.filter(battle__settled_in=battle.opened_in_id).first():
        battle.plan, battle.game_night = Battle.Plan.HELD, meetings.night_after(campaign, before.starts_at)
        battle.save(update_fields=["plan", "game_night"])


def _set_table(campaign: Campaign, starts_at: datetime, game: ProposedGame) -> Table:
    battle = game.battle
    _clear_table(battle)
    battle.game_night = starts_at
    battle.plan = battle.plan if battle.plan == Battle.Plan.HELD else ""
    battle.save(update_fields=["game_night", "plan"])
    table = Table.objects.create(battle=battle, starts_at=starts_at, number=game.table, turn=campaign.turn)
    factions = dict(campaign.seats.current().values_list("user", "faction"))
    for sitter in game.sitters:
        faction = factions.get(sitter.person, "")
        table.chairs.create(user_id=sitter.person, faction=faction, side=sitter.side, part=sitter.part)
        if sitter.part != "commander":
            leading = battles.frozen_battle(battle).sides[sitter.side][0]
            battle.combatants.filter(faction=leading).update(stand_in=sitter.person)
    return table


def _clear_table(battle: Battle) -> None:
    battle.combatants.filter(stand_in__in=Chair.objects.lent_in(battle).values("user")).update(stand_in=None)
    Table.objects.filter(battle=battle).delete()


def _hold_over(campaign: Campaign, battle: Battle, missed: datetime) -> None:
    battle.plan, battle.game_night = Battle.Plan.HELD, meetings.night_after(campaign, missed)
    battle.save(update_fields=["plan", "game_night"])
    news.tell_of_holding_over(battle)
    _clear_table(battle)
