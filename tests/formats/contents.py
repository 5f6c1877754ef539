"""The check that the demo campaign and its referee's own things, as the first releases stored them, still open."""

from django.apps import apps
from django.test import Client
from django.urls import reverse

from campaign.models.designs import LibraryDesign
from campaign.models.drafts import CampaignDraft
from campaign.models.forecasts import StoredForecast
from campaign.models.online import Game
from campaign.models.umpire import HuntSeat
from campaign.services import umpire, views
from campaign.services.access import access_to, battle_access
from campaign.services.battles import battles
from campaign.services.setup import demo
from tests.formats.making.club import do_jobs


def read(user, *requests):
    """Each request is an API route's name, its arguments, and perhaps a query."""
    client = Client(headers={"Host": "localhost"})
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    for route, arguments, *query in requests:
        reply = client.get(reverse(f"api:{route}", args=arguments), *query)
        assert reply.status_code == 200, (route, reply.content)


def check_campaign(campaign, referee):
    """Read its documents, settle its battles, and see the next turn open."""
    slug, empire, attacker = campaign.slug, {"faction": "empire"}, {"role": "attacker"}
    in_space, on_ground = campaign.battles.filter(kind="space").first(), campaign.battles.unsettled().first()
    read(
        referee,
        ("view", [slug], empire),
        ("orders", [slug], empire),
        ("report", [slug, 1], empire),
        ("messages", [slug]),
        ("missions", [slug]),
        ("battle-replay", [slug, in_space.id]),
        ("ground-briefing", [slug, on_ground.id], attacker),
        ("ground-tally", [slug, on_ground.id], attacker),
        ("ground-result", [slug, on_ground.id]),
    )
    for battle in campaign.battles.unsettled():
        battles.settle_by_engine(battle_access(referee, slug, battle.id))
    do_jobs()
    assert views.view_of(access_to(referee, slug), "empire").turn == 2


def check_site():
    for model in apps.get_models():
        list(model.objects.all())
    campaign = demo.demo_campaign()
    referee = demo.demo_seats(campaign)["Referee"]
    read(
        referee,
        ("draft", [CampaignDraft.objects.get().id]),
        ("shipyard-design", [LibraryDesign.objects.get().id]),
        ("online", [Game.objects.get().id]),
        ("forecast", [StoredForecast.objects.get().id]),
        ("umpire-side", [umpire.take_seat(HuntSeat.objects.first().invitation)]),
    )
    check_campaign(campaign, referee)
