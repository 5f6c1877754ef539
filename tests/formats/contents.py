"""What the kept files hold, which is one of every kind of stored document, and the check that it all still opens."""

from django.apps import apps
from django.db import models
from django.test import Client
from django.urls import reverse

from campaign.models.designs import LibraryDesign
from campaign.models.drafts import CampaignDraft
from campaign.models.forecasts import StoredForecast
from campaign.models.online import Game
from campaign.models.umpire import HuntSeat
from campaign.services import battles, jobs, result_reports, views
from campaign.services.access import access_to, battle_access
from campaign.services.ground import missions, tallies
from campaign.services.history import correspondence, exports
from campaign.services.online import one_offs
from campaign.services.setup import demo, drafts
from campaign.services.shipyard import designs
from campaign.services.space import forecasts, umpire
from campaign.services.turn import orders, simulation
from campaign.strategy.orders import SetMaintenance
from groundbridge.result import GroundResult
from groundbridge.tally import Tally
from spacebattle.scenarios import scenario_setup
from spacebattle.umpire.hunt import Fleet, Hull, Roster
from tests.cast import CRUISER


def fill_site():
    """The demo with a result entered for its first ground battle, and its referee's own things. Returns its export."""
    campaign = demo.demo_campaign()
    referee, empire = (demo.demo_seats(campaign)[seat] for seat in ("Referee", "Empire"))
    orders.save_order(access_to(empire, campaign.slug), SetMaintenance(reserve=10), turn=1)
    correspondence.send_message(access_to(empire, campaign.slug), "alliance", "Surrender.")
    missions.add_mission(access_to(referee, campaign.slug), missions.campaign_missions(campaign)[0])
    simulation.play_turn(campaign, referee)
    at_table = battle_access(empire, campaign.slug, campaign.battles.unsettled().first().id)
    tallies.save_tally(at_table, "attacker", Tally())
    result_reports.report_result(at_table, GroundResult(winner="attacker"))

    drafts.create_draft(referee, drafts.NewDraft(name="Next year"))
    designs.save_design(referee, CRUISER, "crossover")
    one_offs.start(referee, scenario_setup("line"), one_offs.Terms())
    forecasts.forecast_one_off(referee, scenario_setup("line"), runs=2)
    sides = tuple(Fleet(name=name, hulls=(Hull(name="Shade", mass=30, subship=True),)) for name in ("Red", "Blue"))
    umpire.create_hunt(referee, Roster(sides=sides))
    do_jobs()
    return exports.export_campaign(access_to(referee, campaign.slug))


def do_jobs():
    while job := jobs.run_next():
        assert not job.error, job.error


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
        ("game", [Game.objects.get().id]),
        ("forecast", [StoredForecast.objects.get().id]),
        ("umpire-side", [umpire.take_seat(HuntSeat.objects.first().invitation)]),
    )
    check_campaign(campaign, referee)


def models_with_no_document():
    """Those with a packed column that `fill_site` has given no row."""
    return [
        model.__name__
        for model in apps.get_app_config("campaign").get_models()
        if any(isinstance(field, models.BinaryField) for field in model._meta.fields) and not model.objects.exists()
    ]
