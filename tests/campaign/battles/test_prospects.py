from campaign.models.ground import GroundPack
from campaign.services.battles import battles
from campaign.services.battles.prospects import prospect_of, prospects_of
from campaign.services.blind_referee import begin_look
from campaign.services.ground.briefings import load_dossier
from campaign.services.referee.desk import desk
from campaign.strategy.state import figures
from groundbridge.battle import ROLES
from groundbridge.briefings.pack import fielded_units
from groundbridge.troops.units import total_sgp


def test_a_prospect_gives_the_forces_on_the_table_the_odds_and_the_stakes(make_cast, run_jobs):
    cast = make_cast(space_mode="table", ground_mode="table")
    cast.invade()
    cast.resolve()
    run_jobs()
    cast.refresh()
    battle = cast.open_battle()
    space, red = prospect_of(battle), battle.sides.index("Red")
    assert space.points[red] == figures.fleet_points([cast.fleet("Spear")], cast.world().rules)
    assert space.units == (3, 3)
    assert (space.odds if red == 0 else 1 - space.odds) > 0.8
    assert space.at_stake == (
        "The orbit of Target (a shipyard; 50 FTP and 1 victory point a turn), with troops waiting to land."
    )
    assert space.minutes == 60

    battles.settle_by_engine(cast.at(battle, cast.referee))
    run_jobs()
    cast.refresh()
    battle = cast.open_battle()
    ground = prospects_of([battle])[battle.id]
    assert not GroundPack.objects.exists()
    dossier = load_dossier(battle)
    assert ground.points == tuple(total_sgp(fielded_units(dossier.battle, dossier.pack, role)) for role in ROLES)
    assert (ground.stakes, ground.at_stake[:17]) == (70, "Control of Target")
    assert prospect_of(battle) == ground


def test_the_desk_shows_prospects_only_to_a_referee_who_sees_all(make_cast, run_jobs, client_for):
    cast = make_cast(space_mode="table", blind=True)
    cast.invade()
    cast.resolve()
    run_jobs()
    cast.campaign.seats.filter(user=cast.referee).delete()
    cast.campaign.seats.filter(user=cast.player).update(role="referee")
    client, address = client_for(cast.player), f"/campaigns/{cast.slug}/referee/"
    page = client.get(address).text
    assert "Space battle at Target" in page and "Odds:" not in page
    assert [battle.prospect for battle in desk(cast.access(cast.player)).battles] == [None]

    begin_look(cast.access(cast.player), "To plan the night")
    page = client.get(address).text
    assert "about 1 hour" in page and "for Red." in page and "The orbit of Target" in page
