import pytest
from django.urls import reverse

from campaign.web.ground.one_off_forms import OneOffForms
from groundbridge.battlefield.missions import standard_missions

JSON = "application/json"


@pytest.fixture
def visitor(make_user, client_for):
    return client_for(make_user("visitor"))


def example():
    """What the page sends if nothing is touched."""
    page = OneOffForms(None)
    forms = [page.place]
    for force in page.forces:
        forms.append(force.side)
        for rows in (force.units, force.ships, force.squadrons):
            forms += [rows.management_form, *rows]
    values = {field.html_name: field.value() for form in forms for field in form}
    return {name: value for name, value in values.items() if value is not None} | {"orbit": "attacker"}


def test_x19_the_example_is_the_sources_and_uses_the_tables_own_die(visitor):
    assert visitor.get(reverse("ground:one-off")).status_code == 200
    page = visitor.post(reverse("ground:one-off"), example()).text
    assert page.count('<article class="sheet') == 3
    assert "15 ÷ 40 × 180 body = 67.5, so it takes 68 body hits and loses 15 seats." in page


def test_x18_a_fleet_book_hull_loses_troops_by_its_own_boxes(visitor):
    page = visitor.post(reverse("ground:one-off"), example() | {"attacker-ships-0-hull_boxes": "6"}).text
    assert "no troops are left to fight" in page


@pytest.mark.parametrize("mission", [mission.key for mission in standard_missions()])
def test_every_mission_prints(visitor, mission):
    reply = visitor.post(reverse("ground:one-off"), example() | {"mission": mission})
    assert reply.text.count('class="table-map"') == 3


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"attacker-units-0-type": "AT-ATT"}, "did you mean &quot;AT-AT&quot;"),
        ({"attacker-units-0-ship": "Victor"}, "did you mean &quot;Victory&quot;"),
        ({"attacker-ships-0-dice": "69"}, "is not the face of a die"),
        ({"attacker-ships-0-mass": "10"}, "no ship of MASS 10 holds more than 50"),
        ({"attacker-ships-0-boxes_lost": "36"}, "no troops are left to fight"),
        ({"unit_types": "name,sgp\nEwoks,cheap"}, "expected a whole number"),
    ],
)
def test_a_slip_is_named_and_the_form_kept(visitor, changes, message):
    page = visitor.post(reverse("ground:one-off"), example() | changes | {"world": "Endor"}).text
    assert message in page
    assert 'value="Endor"' in page


def test_own_unit_types_are_pasted_in_and_an_emptied_row_is_dropped(visitor):
    changes = {
        "unit_types": "name\tsgp\tmen\nEwoks\t90\t6",
        "defender-units-0-type": "ewoks",
        "defender-units-2-type": "",
    }
    defender = visitor.post(reverse("ground:one-off"), example() | changes).context["briefings"][1]
    assert {one.unit.type.name for one in defender.fielded + defender.elsewhere} == {"Ewoks", "Rebel trooper squad"}


def test_the_api_makes_briefings_and_does_the_arithmetic(visitor):
    force = {"name": "Red", "units": [{"type": "Army squad", "count": 2}]}
    made = visitor.post(reverse("api:one-off-briefings"), {"attacker": force, "defender": force}, JSON).json()
    assert [(briefing["role"], briefing["table_sgp"]) for briefing in made] == [("attacker", 400), ("defender", 400)]
    ship = {"mass": 72, "boxes_lost": 6, "units": [{"name": "All", "kind": "squad", "men": 90}]}
    assert visitor.post(f"{reverse('api:losses')}?dice=2,6", ship, JSON).json()["dice"] == [2, 6]
    fighters = {"zones": ["Ridge"], "squadrons": [{"name": "Red"}]}
    assert visitor.post(reverse("api:air-support"), fighters, JSON).json()["by_zone"] == {"Ridge": 2}


def test_x20_beside_a_base_only_those_seated_in_a_shuttle_escape_the_warning(visitor):
    changes = {"attacker-units-0-type": "Imperial assault shuttle", "attacker-ships-0-boxes_lost": "0"}
    changes |= {"defender-base_mass": "20", "table_size": "0"}
    attacker = visitor.post(reverse("ground:one-off"), example() | changes).context["briefings"][0]
    by_boat = [one.unit.name for one in attacker.fielded if one.arrival.by == "boat"]
    assert by_boat == ["Stormtrooper squad 4", "Stormtrooper squad 5", "Imperial command squad"]
    assert attacker.warnings[0].endswith(f"no shuttle has room for: {', '.join(by_boat)}.")


def test_h3_a_one_off_ambush_takes_house_rules_and_no_support(visitor):
    reply = visitor.post(reverse("ground:one-off"), example() | {"mission": "portal-ambush", "reserve_roll": "4"})
    assert reply.text.count("succeed on <strong>4+") == 3
    assert [(one.artillery_sgp, one.strikes) for one in reply.context["briefings"]] == [(0, ()), (0, ())]
    assert "orbital fire" not in reply.text


def test_x24_a_side_with_no_strikes_is_told_how_to_shoot_at_the_enemys(visitor):
    form = {name: value for name, value in example().items() if not name.startswith("defender-squadrons-0")}
    defenders_sheet = visitor.post(reverse("ground:one-off"), form).text.rpartition("<article")[2]
    assert ("Strafing run" in defenders_sheet, "at −4 for speed" in defenders_sheet) == (False, True)
    assert "defender-squadrons-0-name" not in visitor.post(reverse("ground:one-off"), form | {"edit": "yes"}).text


def test_dealing_again_changes_the_table_and_keeps_the_forces(visitor):
    form = example()
    first, second = (visitor.post(reverse("ground:one-off"), form | more) for more in ({}, {"redeal": "yes"}))
    before, after = first.context["briefings"][1], second.context["briefings"][1]
    assert (before.table == after.table, before.force_sgp == after.force_sgp) == (False, True)
    assert 'type="hidden" name="redeal"' not in second.text
