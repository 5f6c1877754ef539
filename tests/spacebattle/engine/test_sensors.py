import msgspec
import pytest

from spacebattle import Damage, InputError
from spacebattle.decisions import OrdersDecision
from spacebattle.views import Detail
from tests.spacebattle.engine.arena import Arena, orders, ship, squadron


def test_ft8_a_bogey_shows_only_its_size_and_motion():
    secret = ship("x", "wave-gun", "fighter-bay", at=(0, 36.1), damage=Damage(boxes=3), troop_load=77)
    arena = Arena([ship("a")], [secret, squadron("phantom", home="x")])
    bogey = arena.view().contacts["x"]
    assert (bogey.signature, bogey.detail, bogey.y) == ("capital", Detail.BOGEY, 36.1)
    sent = msgspec.json.encode([arena.view(), arena.battle.decision("Blue"), arena.battle.replay("Blue")]).decode()
    assert not [word for word in ("wave-gun", "Class x", '"X"', "hantom", "77") if word in sent]


def test_ft8_passive_sensors_open_a_record_sheet_within_thirty_six():
    arena = Arena([ship("a", velocity=1)], [ship("x", at=(0, 37), damage=Damage(boxes=3))])
    arena.end_turn()
    seen = arena.view().contacts["x"]
    assert (seen.name, seen.hull_left, seen.sheet.mass) == ("X", 17, 40)


def test_ft8_under_ecm_a_ship_is_only_identified_and_its_checks_are_unseen():
    arena = Arena([ship("a", "battery-a F")], [ship("x", "ecm", at=(0, 10))])
    arena.order("x", "", "ecm", side="Red")
    arena.fire("a", "x", "battery-a-1", dice=(6, 6, 6))
    assert (arena.view().contacts["x"].name, arena.view().contacts["x"].sheet) == ("X", None)
    assert [any("threshold" in line.text for line in arena.battle.log(side)) for side in ("Blue", "Red")] == [
        False,
        True,
    ]


def test_ft8_area_ecm_covers_friends_within_twelve():
    red = [ship("x", "ecm-area", at=(0, 20)), ship("near", at=(12, 20)), ship("out", at=(-13, 20))]
    details = [contact.detail for contact in Arena([ship("a")], red).view().contacts.values()]
    assert details == [Detail.MODEL, Detail.MODEL, Detail.DAMAGE]


@pytest.mark.parametrize(
    ("sensors", "face", "known"),
    [
        ([], 6, []),
        (["sensors-enhanced"], 2, []),
        (["sensors-enhanced"], 3, ["mass"]),
        (["sensors-enhanced"], 4, ["mass", "thrust", "screens"]),
        (["sensors-superior"], 3, ["mass", "thrust", "screens", "sheet"]),
        (["sensors-superior"], 4, ["mass", "thrust", "screens", "sheet", "damage"]),
    ],
)
def test_ft8_an_active_scan_reaches_fifty_four_and_reveals_the_scanner(sensors, face, known):
    arena = Arena([ship("a", *sensors)], [ship("x", at=(0, 54))])
    arena.order("a", "", "scan x", dice=(face,))
    seen = arena.view().contacts["x"]
    assert [
        name for name in ("mass", "thrust", "screens", "sheet", "damage") if getattr(seen, name) is not None
    ] == known
    assert (seen.model, arena.view("Red").contacts["a"].model) == ("Class x", "Class a")


def test_ft8_ecm_takes_a_die_off_a_scan():
    arena = Arena([ship("a", "sensors-superior")], [ship("x", "ecm", at=(0, 50))])
    arena.both(OrdersDecision, orders("a", "", "scan x"), orders("x", "", "ecm"), dice=(6, 5))
    assert arena.view().contacts["x"].detail is Detail.MASS


def test_ft8_dummies_and_weasels_deceive_until_scanned():
    red = [ship("dummy", at=(0, 50), dummy=True), ship("weasel", "weasel-capital", mass=8, at=(4, 50))]
    arena = Arena([ship("a")], red)
    assert [contact.signature for contact in arena.view().contacts.values()] == ["escort", "capital"]
    arena.order("a", "", "scan dummy", "scan weasel")
    assert [(key, contact.signature) for key, contact in arena.view().contacts.items()] == [("weasel", "escort")]
    assert [outcome.id for outcome in arena.finish().ships] == ["a", "weasel"]


def test_ft8_no_more_dummies_than_ships():
    with pytest.raises(InputError, match="no more dummy bogeys"):
        Arena([ship("a")], [ship("x"), ship("y", dummy=True), ship("z", dummy=True)])
