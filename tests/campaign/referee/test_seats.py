import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaign.models.credentials import Invitation
from campaign.models.users import User
from campaign.services.accounts.tokens import issue_token, user_of_token
from campaign.services.play import turns

PASSWORD = "tauntaun saddle"


@pytest.fixture
def referee(cast, client_for):
    return client_for(cast.referee)


def press(client, cast, action, **fields):
    return client.post(f"/campaigns/{cast.slug}/referee/seats/{action}/", fields)


def link_on(reply):
    return re.search(r'id="secret" type="text" value="http://testserver([^"]+)"', reply.text)[1]


def seat_of(cast, user):
    return cast.campaign.seats.current().get(user=user)


def log(cast):
    return [entry.text for entry in cast.campaign.announcements.all()]


def can_open(client, cast):
    return client.get(f"/api/v1/campaigns/{cast.slug}/").status_code == 200


def test_a_newcomer_signs_up_and_takes_over_mid_turn_with_the_saved_orders(cast, referee, client_for):
    cast.invade()
    turns.set_ready(cast.access(cast.player), turn=1)
    link = link_on(press(referee, cast, "invite", replaces=seat_of(cast, cast.player).pk))
    newcomer = Client()
    assert can_open(client_for(cast.player), cast)
    assert "You take over from player" in newcomer.get(link).text

    joined = newcomer.post(link, {"username": "wedge", "password1": PASSWORD, "password2": PASSWORD})

    assert joined.url == f"/campaigns/{cast.slug}/seat/catch-up/"
    summary = newcomer.get(f"/api/v1/campaigns/{cast.slug}/seat/catch-up/").json()
    assert (summary["faction"], len(summary["orders"]), summary["fleets"][0]["name"]) == ("Red", 2, "Spear")
    assert not any(faction.ready for faction in turns.faction_statuses(cast.refresh()))
    assert not can_open(client_for(cast.player), cast)
    assert log(cast) == ["wedge joined as a player of Red, in place of player."]


def test_an_invitation_seats_one_person_once(cast, referee, client_for, make_user):
    link = link_on(press(referee, cast, "invite", faction="blue"))
    first = client_for(cast.outsider)
    assert [first.post(link).status_code, first.post(link).status_code] == [302, 302]
    assert client_for(make_user("late")).post(link).status_code == 404
    assert [seat.user for seat in cast.campaign.seats.filter(faction="blue")] == [cast.enemy, cast.outsider]


def test_an_invitation_is_not_used_up_by_someone_who_has_a_seat(cast, referee, client_for):
    link = link_on(press(referee, cast, "invite", faction="blue"))
    assert "already have a seat" in client_for(cast.player).post(link).text
    assert client_for(cast.outsider).post(link).status_code == 302


@pytest.mark.parametrize("fate", ["expired", "revoked", "reissued"])
def test_a_dead_invitation_lets_nobody_in_and_names_no_campaign(cast, referee, client_for, fate):
    link = link_on(press(referee, cast, "invite", faction="blue"))
    if fate == "expired":
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif fate == "revoked":
        press(referee, cast, f"invitations/{Invitation.objects.get().pk}/revoke")
    else:
        press(referee, cast, "invite", faction="blue")
    reply = client_for(cast.outsider).post(link)
    assert (reply.status_code, cast.campaign.name in reply.text) == (404, False)
    assert not cast.outsider.seats.exists()


def test_fog_does_not_lift_on_resigning_and_a_bot_takes_the_empty_seat(cast, referee, client_for):
    enemy = client_for(cast.enemy)
    assert "has a player" in press(referee, cast, "bot", faction="blue", is_bot="on").text
    enemy.post(f"/campaigns/{cast.slug}/seat/resign/")
    assert not can_open(enemy, cast)
    assert "Nobody plays Blue" in referee.get(f"/campaigns/{cast.slug}/referee/").text
    for user in (cast.player, cast.ally):
        turns.set_ready(cast.access(user), turn=1)

    press(referee, cast, "bot", faction="blue", is_bot="on")

    assert cast.refresh().phase == "resolving"


def test_a_late_joiner_replaces_the_bot(cast, referee, client_for):
    press(referee, cast, f"{seat_of(cast, cast.enemy).pk}/remove")
    press(referee, cast, "bot", faction="blue", is_bot="on")
    client_for(cast.outsider).post(link_on(press(referee, cast, "invite", faction="blue")))
    assert [(seat.user, seat.is_bot) for seat in cast.campaign.seats.current().filter(faction="blue")] == [
        (cast.outsider, False)
    ]


def test_the_last_referee_cannot_leave_until_there_is_a_co_referee(cast, referee, client_for):
    resign = f"/campaigns/{cast.slug}/seat/resign/"
    assert "needs a referee" in referee.post(resign).text
    unused = link_on(press(referee, cast, "invite"))
    press(referee, cast, f"{seat_of(cast, cast.ally).pk}/role", role="referee")
    assert log(cast)[0] == "ally is now a referee and a player of Green, and sees behind the fog."

    referee.post(resign)

    assert not can_open(referee, cast)
    assert client_for(cast.ally).get(f"/campaigns/{cast.slug}/referee/seats/").status_code == 200
    assert referee.post(unused).status_code == 404


def test_a_referee_plays_an_empty_faction_and_gives_it_back(cast, referee):
    press(referee, cast, f"{seat_of(cast, cast.enemy).pk}/remove")
    press(referee, cast, "play", faction="blue")
    assert (cast.access(cast.referee).faction, turns.commanders(cast.campaign)["blue"]) == ("blue", "player")
    press(referee, cast, "play")
    assert cast.campaign.seats.current().get(faction="blue").user is None


def test_a_blind_referee_cannot_change_sides_to_see_another_faction(make_cast, client_for):
    cast = make_cast(blind=True)
    assert "has a player" in press(client_for(cast.referee), cast, "play", faction="blue").text
    assert cast.access(cast.referee).faction is None


class TestPasswordReset:
    NEW = {"new_password1": PASSWORD, "new_password2": PASSWORD}

    def issue(self, client, cast):
        return press(client, cast, f"{seat_of(cast, cast.player).pk}/reset-password")

    def test_the_link_works_once_ends_old_tokens_and_is_announced(self, cast, referee):
        _, token = issue_token(cast.player, "script")
        link = link_on(self.issue(referee, cast))
        assert Client().get(link.replace("reset", "enter", 1)).status_code == 404
        assert [Client().post(link, self.NEW).status_code for _ in range(2)] == [302, 404]
        assert User.objects.get(username="player").check_password(PASSWORD)
        assert user_of_token(token) is None
        assert log(cast) == ["referee issued a password reset link for player."]

    def test_c17_it_counts_as_a_look_in_a_blind_campaign(self, make_cast, client_for):
        cast = make_cast(blind=True)
        self.issue(client_for(cast.referee), cast)
        assert cast.campaign.announcements.get().kind == "look"

    def test_it_never_opens_a_campaign_that_someone_else_runs(self, cast, referee, make_cast):
        link = link_on(self.issue(referee, cast))
        make_cast().campaign.seats.filter(role="referee").update(user=cast.outsider)
        assert Client().post(link, self.NEW).status_code == 404
        assert "more of player&#x27;s account than this campaign" in self.issue(referee, cast).text


def test_the_api_invites_lists_and_removes(cast, referee, client_for):
    api = f"/api/v1/campaigns/{cast.slug}"
    link = referee.post(f"{api}/invitations/", {"faction": "red"}, content_type="application/json").json()["link"]
    assert [row["faction"] for row in referee.get(f"{api}/invitations/").json()["results"]] == ["red"]
    newcomer = client_for(cast.outsider)
    joined = newcomer.post("/api/v1/me/invitations/", {"secret": link.split("/")[-2]}, content_type="application/json")
    assert joined.json() == {"campaign": cast.slug, "faction": "red", "battle": None}
    assert [row["slug"] for row in newcomer.get("/api/v1/campaigns/").json()["results"]] == [cast.slug]
    seat = next(row for row in referee.get(f"{api}/seats/").json()["results"] if row["username"] == "outsider")
    assert referee.delete(f"{api}/seats/{seat['id']}/").status_code == 204
    assert newcomer.get("/api/v1/campaigns/").json()["count"] == 0


class TestGameNight:
    @pytest.fixture
    def cast(self, make_cast, run_jobs):
        cast = make_cast(space_mode="table", time_zone="Asia/Tokyo")
        cast.invade()
        cast.resolve()
        run_jobs()
        return cast

    @pytest.fixture
    def page(self, cast):
        return f"/campaigns/{cast.slug}/battles/{cast.open_battle().id}/game-night/"

    def test_c15_a_date_is_read_on_the_club_clock_and_shown_to_the_other_side(self, cast, page, client_for):
        day = (timezone.now() + timedelta(days=3)).date()
        client_for(cast.player).post(f"{page}date/", {"when": f"{day}T19:30"})
        assert cast.open_battle().game_night.isoformat() == f"{day}T10:30:00+00:00"
        assert "at 19:30 JST" in client_for(cast.enemy).get(page).text

    def test_c15_a_stand_in_comes_by_link_sees_only_that_battle_and_can_be_dismissed(self, cast, page, client_for):
        player, stand_in = client_for(cast.player), client_for(cast.outsider)
        link = link_on(player.post(f"{page}stand-in/link/", {"faction": "red"}))
        assert "other side" in client_for(cast.enemy).post(link).text
        stand_in.post(link)
        assert (stand_in.get(page).status_code, can_open(stand_in, cast)) == (200, False)
        assert "You are standing in" in stand_in.get("/").text
        player.post(f"{page}stand-in/", {"faction": "red"})
        assert (stand_in.get(page).status_code, stand_in.post(link).status_code) == (404, 404)

    def test_a_player_names_no_stand_in_for_the_enemy_and_a_typo_dismisses_nobody(self, cast, page, client_for):
        player = client_for(cast.player)
        assert player.post(f"{page}stand-in/", {"faction": "blue", "username": "outsider"}).status_code == 404
        player.post(f"{page}stand-in/", {"faction": "red", "username": "Outsider"})
        assert "Nobody here is called" in player.post(f"{page}stand-in/", {"faction": "red", "username": "x"}).text
        assert cast.open_battle().combatants.get(faction="red").stand_in == cast.outsider


def test_one_press_makes_a_link_for_each_empty_faction(cast, referee):
    cast.campaign.seats.filter(faction__in=["green", "blue"]).update(user=None)
    seats = f"/campaigns/{cast.slug}/referee/seats/"
    assert "Make both links" in referee.get(seats).text
    page = referee.post(f"{seats}invite-all/", {"faction": ["green", "blue"]})
    block = re.search(r'id="all-links".*?>(.*?)</textarea>', page.text, re.DOTALL)[1]
    assert re.findall(r"^(\w+): http://testserver/join/\S+$", block, re.MULTILINE) == ["Green", "Blue"]
    later = referee.get(seats).text
    assert ("/join/" in later, later.count("New link</button>"), "Replace all 2 links" in later) == (False, 2, True)
    assert sorted(cast.campaign.invitations.values_list("faction", flat=True)) == ["blue", "green"]


def test_a_player_who_has_left_is_told_so_on_the_front_page(cast, client_for):
    player = client_for(cast.player)
    assert "no longer have a seat" not in player.get("/").text
    player.post(f"/campaigns/{cast.slug}/seat/resign/")
    assert f"You no longer have a seat in {cast.campaign.name}" in player.get("/").text
