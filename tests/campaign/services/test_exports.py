import gzip
import json

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied

from campaign.models.campaigns import Campaign
from campaign.services import result_reports, snapshots, views
from campaign.services.access import access_to, battle_access
from campaign.services.ground import briefings
from campaign.services.history import correspondence, exports
from campaign.services.history.exports import export_campaign, import_campaign
from campaign.services.referee.rewind import rewind
from campaign.services.turn import commitments, turns
from campaign.services.turn.simulation import play_turn
from campaign.strategy.orders import Move
from campaign.strategy.world import digest
from groundbridge.result import GroundResult
from spacebattle.errors import InputError
from spacebattle.result import BattleResult


def test_a_campaign_exported_imported_and_played_on_matches_one_that_never_left(make_cast, run_jobs):
    cast = make_cast(space_mode="table", ground_mode="engine")
    cast.campaign.seats.filter(faction="green").update(user=None, is_bot=True)
    cast.invade()
    cast.resolve()
    run_jobs()
    result_reports.report_result(cast.at(cast.open_battle(), cast.player), BattleResult(winner="Red"), "Close run.")
    copy = import_campaign(cast.outsider, export_campaign(cast.access(cast.referee)))

    endings = []
    for campaign, referee in [(cast.campaign, cast.referee), (copy, cast.outsider)]:
        battle = campaign.battles.unsettled().get()
        report = result_reports.standing_report(battle)
        result_reports.confirm_result(battle_access(referee, campaign.slug, battle.id), report.id)
        run_jobs()
        campaign.refresh_from_db()
        play_turn(campaign, referee)
        access = access_to(referee, campaign.slug)
        seeds = [(seed.hash, seed.seed) for seed in commitments.commitments(campaign)]
        history = views.events_of(access, "blue"), views.view_of(access, "blue", turn=1)
        endings.append((campaign.turn, report.note, digest(snapshots.head_world(campaign)), seeds, history))
    assert endings[0] == endings[1]
    assert endings[0][0] == 3


def test_every_model_is_exported_or_says_that_it_is_not(cast):
    exported = json.loads(gzip.decompress(export_campaign(cast.access(cast.referee))))["tables"]
    models = apps.get_app_config("campaign").get_models()
    assert {model.__name__.lower() for model in models if getattr(model, "exported", True)} - set(exported) == {"user"}


def test_what_people_wrote_around_an_open_battle_survives_an_export(make_cast, run_jobs):
    cast = make_cast(space_mode="table")
    cast.invade()
    cast.resolve()
    run_jobs()
    result_reports.settle_result(cast.at(cast.open_battle(), cast.referee), BattleResult(winner="Red"))
    turns.close_now(cast.access(cast.referee), turn=1)
    run_jobs()
    battle = cast.open_battle()
    briefings.redraw_pack(cast.at(battle, cast.referee), None)
    result_reports.report_result(cast.at(battle, cast.player), GroundResult(winner="attacker"), "By a whisker.")
    correspondence.send_message(cast.access(cast.enemy), "green", "Stay out of this.")
    cast.order(cast.ally, Move(fleet=cast.fleet("Shield").id, to="home"))
    turns.set_ready(cast.access(cast.ally), turn=2)
    rewind(cast.access(cast.referee), 2, "Once more.")

    def tables(access):
        found = json.loads(gzip.decompress(export_campaign(access)))["tables"]
        return {name: rows for name, rows in found.items() if name not in ("campaign", "seat", "announcement")}

    def unordered(rows):
        return sorted(json.dumps(row, sort_keys=True) for row in rows)

    original = tables(cast.access(cast.referee))
    copy = import_campaign(cast.outsider, export_campaign(cast.access(cast.referee)))
    copied = tables(access_to(cast.outsider, copy.slug))
    assert all(original[name] for name in ("groundpack", "resultreport", "message", "savedorder", "readymark"))
    assert {name: unordered(rows) for name, rows in copied.items()} == {
        name: unordered(rows) for name, rows in original.items()
    }


def test_a_result_that_cannot_be_read_is_found_on_import(cast, run_jobs):
    cast.invade()
    cast.resolve()
    run_jobs()
    document = json.loads(gzip.decompress(export_campaign(cast.access(cast.referee))))
    document["tables"]["storedreplay"][0]["replay"]["document"]["frames"] = 7
    with pytest.raises(InputError, match=r"damaged.*frames"):
        import_campaign(cast.referee, json.dumps(document).encode())


def test_an_export_names_no_account_and_seats_nobody(cast):
    cast.invade()
    raw = export_campaign(cast.access(cast.referee))
    assert b"example.org" not in gzip.decompress(raw)
    copy = import_campaign(cast.outsider, raw)
    assert [seat.user for seat in copy.seats.all() if seat.user] == [cast.outsider]


def test_an_export_made_mid_resolution_carries_on(cast, run_jobs):
    cast.resolve()
    copy = import_campaign(cast.outsider, export_campaign(cast.access(cast.referee)))
    run_jobs()
    copy.refresh_from_db()
    assert copy.turn == 2


def test_c17_only_a_referee_exports_and_blind_it_is_announced(make_cast):
    cast = make_cast(blind=True)
    with pytest.raises(PermissionDenied):
        export_campaign(cast.access(cast.player))
    export_campaign(cast.access(cast.referee))
    assert cast.campaign.announcements.first().kind == "look"


def test_an_export_unpacked_and_saved_by_an_editor_reads_the_same(cast):
    document = json.loads(gzip.decompress(export_campaign(cast.access(cast.referee))))
    copy = import_campaign(cast.referee, json.dumps(document, indent=2).replace("\n", "\r\n").encode("utf-16"))
    assert digest(snapshots.head_world(copy)) == digest(cast.world())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.update(version=2), "newer High Ground .version 2"),
        (lambda file: file["tables"]["snapshot"][0]["world"].update(version=2), "snapshot 1, world: .*newer"),
        (lambda file: file["tables"]["snapshot"][0]["world"]["document"].update(version=2), "newer"),
        (
            lambda file: file["tables"]["campaign"][0].update(weather="wet"),
            'campaign 1: unknown key "weather".*upgrade',
        ),
        (lambda file: file["tables"]["campaign"][0].update(nmae="Ours"), 'did you mean "name"'),
        (lambda file: file.update(tabels=file.pop("tables")), 'did you mean "tables"'),
        (lambda file: file.update(format="fleet"), "not a High Ground campaign"),
        (lambda file: file["tables"].update(wormhole=[]), "wormhole"),
        (lambda file: file["tables"]["campaign"][0].update(head=9), "not in the file"),
        (lambda file: file["tables"]["campaign"][0].update(phase="lunch"), "campaign 1, phase"),
        (lambda file: file["tables"]["snapshot"][0]["world"]["document"].pop("starmap"), "starmap"),
        (lambda file: file["tables"].pop("turnseed"), "no dice"),
        (lambda file: file["tables"]["timeline"][0].update(campaign=None), "damaged"),
    ],
)
def test_a_damaged_export_is_refused_and_leaves_nothing(cast, spoil, cause):
    document = json.loads(gzip.decompress(export_campaign(cast.access(cast.referee))))
    spoil(document)
    with pytest.raises(InputError, match=rf"^ours\.json: .*{cause}"):
        import_campaign(cast.referee, json.dumps(document).encode(), "ours.json")
    assert Campaign.objects.count() == 1


def test_a_slip_made_in_an_editor_is_refused_by_its_line(cast):
    lines = json.dumps(json.loads(gzip.decompress(export_campaign(cast.access(cast.referee)))), indent=1).split("\n")
    lines[2] = lines[2].removesuffix(",")
    with pytest.raises(InputError, match="line 4: the file is damaged"):
        import_campaign(cast.referee, "\n".join(lines).encode())


def test_a_copy_beside_its_original_can_be_told_from_it(cast):
    exported, name = export_campaign(cast.access(cast.referee)), cast.campaign.name
    assert import_campaign(cast.referee, exported).name == f"{name} (imported)"
    assert import_campaign(cast.outsider, exported).name == name


def test_half_a_download_is_refused(cast):
    with pytest.raises(InputError, match="not downloaded in full"):
        import_campaign(cast.referee, export_campaign(cast.access(cast.referee))[:500])


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused_unread(cast, monkeypatch):
    monkeypatch.setattr(exports, "LARGEST_EXPORT", 1_000_000)
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        import_campaign(cast.referee, gzip.compress(b" " * 5_000_000))


def test_no_export_is_made_that_could_not_be_imported(cast, monkeypatch):
    monkeypatch.setattr(exports, "LARGEST_UNPACKED", 1000)
    with pytest.raises(InputError, match="highground backup"):
        export_campaign(cast.access(cast.referee))
