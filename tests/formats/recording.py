"""Fill a site, and note what it says."""

from campaign.services.access import access_to
from campaign.services.history.exports import export_campaign
from campaign.strategy.edits import Edit
from campaign.strategy.events import Event
from campaign.strategy.orders import Order
from tests.formats import reading
from tests.formats.making import games, site
from tests.formats.releases import kinds_in


def fill_and_record():
    """Returns the record, and each campaign's export by its slug."""
    campaigns, hunt_keys = site.fill()
    referee, slugs = reading.Reader("referee"), [campaign.slug for campaign in campaigns]
    record = {
        "kinds": {"orders": kinds_in(Order), "events": kinds_in(Event), "edits": kinds_in(Edit)},
        "campaigns": {slug: reading.campaign_says(referee, slug) for slug in slugs},
        "hunt keys": hunt_keys,
        "site": reading.site_says(hunt_keys),
    }
    playing = [one["id"] for one in reading.Reader("red").all("online-one-offs") if one["status"] == "playing"]
    record["endings"] = {game: _ending(game) for game in playing}
    record["campaign endings"] = {
        slug: {
            name: _ending(one["game"]) for name, one in reading.battles_by_name(referee, slug).items() if one["game"]
        }
        for slug in slugs
    }
    return record, {slug: export_campaign(access_to(referee.user, slug)) for slug in slugs}


def _ending(game_id):
    """How captains play a saved battle out. With their answers noted, a better captain cannot change the result."""
    battle, answers = reading.resumed(game_id), []
    while battle.pending:
        answers.append(games.captain_answers(battle))
    return reading.plain({"answers": answers, "result": battle.result})
