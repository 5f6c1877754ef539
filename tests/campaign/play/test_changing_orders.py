"""Orders that are changed, cancelled or spoilt after they were given."""

import pytest
from django.urls import reverse

from campaign.services.play import orders
from campaign.strategy.orders import Bombard, CallOff, Hold, KeepEndurance, Move, Split, Strike, planned_view
from tests.campaign.play.forms import Page
from tests.campaign.play.test_forms_and_links import awkward_world


class Player:
    def __init__(self, cast, client):
        self.cast, self.client = cast, client

    def get(self, page="map", *args, **query):
        return self.client.get(reverse(f"play:{page}", args=[self.cast.slug, *args]), query, follow=True)

    def form(self, kind, panel, **fields):
        return Page(self.get(**panel).text).form(kind, **fields)

    def send(self, form, **changes):
        answer = self.client.post(form.action, form.sent(**changes), follow=True)
        assert answer.status_code == 200, answer.text
        return answer

    def order(self, order):
        return self.cast.order(self.cast.player, order)

    @property
    def saved(self):
        return [one.order for one in orders.orders_of(self.cast.access(self.cast.player))]

    def planned(self, fleet):
        return planned_view(self.cast.view(self.cast.player), self.saved).fleets[fleet.id]


@pytest.fixture
def red(make_cast, client_for):
    cast = make_cast(awkward_world())
    return Player(cast, client_for(cast.player))


def test_c10_each_ground_order_of_an_earlier_turn_can_be_called_off_and_the_course_stays(red):
    far, ferry = red.cast.fleet("Far"), red.cast.fleet("Ferry")
    page = red.send(red.form("call-off", {"fleet": far.id}, order="land"))
    assert "Saved: Far calls off its landing at North on Elm." in page.text
    assert (red.planned(far).landings, red.planned(far).bombardment) == ((), far.bombardment)
    red.send(red.form("call-off", {"fleet": far.id}, order="bombard"))
    red.send(red.form("call-off", {"fleet": ferry.id}, order="lift-off"))
    for fleet in (far, ferry):
        assert (red.planned(fleet).has_ground_orders, red.planned(fleet).route) == (False, fleet.route)
    red.send(red.form("land", {"fleet": far.id}, zone="elm-south"))
    assert [landing.zone for landing in red.planned(far).landings] == ["elm-south"]


def test_c10_ground_orders_that_a_course_ended_do_not_come_back_with_the_next_course(red):
    far = red.cast.fleet("Far")
    for course in (Hold(fleet=far.id), Move(fleet=far.id, to="alder")):
        red.order(course)
        move = red.order(Move(fleet=far.id, to="elm"))
        assert red.saved == [*CallOff.everything(far), move.order]
        assert not red.planned(far).has_ground_orders
        for one in orders.orders_of(red.cast.access(red.cast.player)):
            orders.withdraw_order(red.cast.access(red.cast.player), one.id, turn=2)
    red.order(Move(fleet=far.id, to="elm"))
    red.order(Move(fleet=far.id, to="elm", at_battle="turn-back"))
    assert red.planned(far).landings == far.landings


def test_changing_one_option_keeps_the_rest_of_an_order(red):
    far, home = red.cast.fleet("Far"), red.cast.fleet("Home")

    def course_forms(fleet):
        return [form for form in Page(red.get(fleet=fleet.id).text).forms if form.data.get("kind") == "move"]

    red.send(course_forms(far)[1], at_battle="turn-back")
    assert (red.planned(far).route, red.planned(far).at_battle) == (("void", "cedar", "dune", "elm"), "turn-back")
    red.send(red.form("bombard", {"fleet": far.id}))
    assert red.saved[-1] == Bombard(fleet=far.id, zones=("elm-north",), aim="bays")
    red.order(Move(fleet=home.id, to="elm", via=("birch", "void")))
    red.send(course_forms(home)[1], at_battle="turn-back")
    assert red.saved[-1] == Move(fleet=home.id, to="elm", via=("birch", "void"), at_battle="turn-back")
    red.send(course_forms(home)[0], to="dune")
    assert red.saved[-1] == Move(fleet=home.id, to="dune", at_battle="turn-back")


def test_x8_a_squadron_can_keep_endurance_after_it_is_sent_on_a_strike(red):
    wing = red.cast.view(red.cast.player).garrisons["alder-north"].bases[0].squadrons[0]
    strike = red.order(Strike(squadron=wing.id, target="birch")).order
    page = red.send(red.form("keep-endurance", {"system": "alder"}, squadron=wing.id))
    assert red.saved == [strike, KeepEndurance(squadron=wing.id)]
    assert ("Keeps endurance for air support." in page.text, "will fail" in page.text) == (True, False)


def test_the_ready_bar_counts_the_orders_that_will_fail(cast, client_for):
    red, spear = Player(cast, client_for(cast.player)), cast.fleet("Spear")
    cast.invade()
    assert "will fail" not in red.get().text
    red.order(Split(fleet=spear.id, ships=(spear.ships[-1].id,), name="Troopers"))
    assert "1 will fail" in red.get().text.partition('class="ready-bar"')[2]


def test_a_fleet_split_this_turn_prints_and_undoing_it_on_its_own_page_leads_to_forces(red):
    home = red.cast.fleet("Home")
    split = red.order(Split(fleet=home.id, ships=(home.ships[2].id,), name="Eyes"))
    page = Page(red.get("fleet", split.order.new_fleet_id(red.cast.view(red.cast.player))).text)
    sheets = red.client.get(next(link for link in page.links if "/sheets/" in link)).text
    assert [ship.name in sheets for ship in home.ships] == [False, False, True, False]
    answer = red.send(next(form for form in page.forms if str(split.id) in form.action))
    assert (red.saved, answer.redirect_chain[-1][0]) == ([], reverse("play:forces", args=[red.cast.slug]))


def test_c14_a_rivals_fleet_is_answered_like_one_that_never_was(cast, client_for):
    red = Player(cast, client_for(cast.player))
    real, unreal = red.get("fleet", cast.fleet("Picket").id), red.get("fleet", "fleet-0")
    assert (real.redirect_chain, "Picket" in real.text) == (unreal.redirect_chain, False)


def test_c15_troops_in_an_open_battle_are_listed_among_the_forces(red):
    (assault,) = red.cast.view(red.cast.player).engagements["cedar"].assaults
    listed = red.get("forces").text.partition("Troops in battle")[2].partition("Garrisons")[0]
    assert [unit.name in listed for unit in assault.units] == [True, True]
    assert "400 SGP attacking" in " ".join(red.get(system="cedar").text.split())
