"""A campaign's ground missions: the standard ones, and those that its referee adds."""

import msgspec
import tomli_w
from django.http import Http404
from msgspec.structs import replace

from campaign.models.campaigns import Campaign
from campaign.models.packing import pack, unpack
from campaign.services.access import Access
from campaign.services.locks import locked
from groundbridge.battlefield.missions import Mission, check_mission, standard_missions
from tabletop.errors import InputError

MOST_HOUSE_MISSIONS = 100


def house_missions(campaign: Campaign) -> list[Mission]:
    return [unpack(row.mission, Mission) for row in campaign.house_missions.all()]


def campaign_missions(campaign: Campaign) -> list[Mission]:
    """All that can be played. Only a referee may read them whole, since they list the possible secret objectives."""
    return list({mission.key: mission for mission in (*standard_missions(), *house_missions(campaign))}.values())


def get_mission(access: Access, key: str) -> Mission:
    access.require_referee()
    for mission in campaign_missions(access.campaign):
        if mission.key == key:
            return mission
    raise Http404


def mission_file(mission: Mission) -> bytes:
    return tomli_w.dumps(_without_nulls(msgspec.to_builtins(mission))).encode()


def _without_nulls(table: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in table.items() if value is not None}


def add_mission(access: Access, mission: Mission) -> Mission:
    """Add a mission, or replace the one with its key. Packs that are already made keep the old one."""
    access.require_referee()
    check_mission(mission)
    mission = replace(mission, key=mission.key.lower())
    with locked(access.campaign):
        if access.campaign.house_missions.exclude(key=mission.key).count() >= MOST_HOUSE_MISSIONS:
            raise InputError(f"a campaign can add at most {MOST_HOUSE_MISSIONS} missions")
        access.campaign.house_missions.update_or_create(key=mission.key, defaults={"mission": pack(mission)})
    return mission


def remove_mission(access: Access, key: str) -> None:
    """Remove an added mission, which brings back any standard one that it replaced."""
    access.require_referee()
    if not access.campaign.house_missions.filter(key=key).delete()[0]:
        raise InputError(f'no mission with the key "{key}" was added to this campaign')
