"""The pack that a ground battle has, or would get if it were opened now. It holds both sides' secrets."""

from campaign.models.battles import Battle
from campaign.models.ground import GroundPack, MiniatureList
from campaign.models.packing import unpack
from campaign.services.battles.missions import campaign_missions
from groundbridge.battle import ROLES, GroundBattle, Role
from groundbridge.battlefield.cut import Miniatures
from groundbridge.briefings.pack import Pack, make_pack


def fresh_pack(row: Battle, battle: GroundBattle) -> Pack:
    return make_pack(battle, campaign_missions(row.campaign), owned_by_sides(row, battle))


def likely_pack(row: Battle, battle: GroundBattle) -> Pack:
    """It stores nothing, so a mission or a list of miniatures that is added later still counts."""
    stored = GroundPack.objects.filter(battle=row).first()
    return unpack(stored.pack, Pack) if stored else fresh_pack(row, battle)


def owned_by_sides(row: Battle, battle: GroundBattle) -> dict[Role, Miniatures]:
    """Each side's miniatures. Allies pool theirs, and have no limit unless each has given a list."""
    lists = dict(MiniatureList.objects.filter(campaign=row.campaign_id).values_list("faction", "owned"))
    owned: dict[Role, Miniatures] = {}
    for role in ROLES:
        pooled = [lists.get(faction) or {} for faction in battle.force(role).factions]
        names = {name for figures in pooled for name in figures} if all(pooled) else set()
        owned[role] = {name: sum(figures.get(name, 0) for figures in pooled) for name in sorted(names)}
    return owned
