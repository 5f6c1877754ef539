from uuid import uuid4

import pytest


@pytest.fixture
def call(cast, client_for):
    def send(user, method, route, body=None):
        address = f"/api/v1/campaigns/{cast.slug}/{route}"
        return getattr(client_for(user), method)(address, body, content_type="application/json")

    return send


def test_a_script_plays_a_turn_and_reads_what_came_of_it(cast, call, run_jobs):
    (spear,) = call(cast.player, "get", "view/").json()["fleets"]
    move = {"kind": "move", "fleet": spear, "to": "target"}
    assert call(cast.player, "post", "orders/check/", {"order": move}).json()["words"].startswith("Move Spear to")
    order = {"turn": 1, "order": move, "id": str(uuid4())}
    assert [call(cast.player, "post", "orders/", order).status_code for _ in range(2)] == [201, 201]
    assert len(call(cast.player, "get", "orders/").json()["orders"]) == 1
    assert call(cast.player, "get", "view/?planned=true").json()["fleets"][spear]["route"] == ["border", "target"]

    for user in (cast.player, cast.ally, cast.enemy):
        call(user, "put", "ready/", {"turn": 1})
    run_jobs()

    assert call(cast.player, "get", "turn/").json()["turn"] == 2
    (battle,) = call(cast.player, "get", "battles/").json()["results"]
    assert (battle["kind"], battle["system"], battle["status"]) == ("space", "target", "settled")
    assert call(cast.ally, "get", f"battles/{battle['id']}/").status_code == 404
    assert "Target" in call(cast.player, "get", "reports/1/").json()["headlines"][0]["text"]
    ledger = call(cast.player, "get", "ledger/").json()["results"]
    assert 500 + sum(line["amount"] for line in ledger) == cast.view(cast.player).me.treasury
    assert [closing["turn"] for closing in call(cast.player, "get", "standings/").json()["history"]] == [1]
    assert call(cast.player, "post", "orders/", {"turn": 1, "order": move}).status_code == 409


def test_an_order_can_be_withdrawn_only_by_its_own_faction(cast, call):
    order = {"kind": "hold", "fleet": cast.fleet("Spear").id}
    saved = call(cast.player, "post", "orders/", {"turn": 1, "order": order}).json()["id"]
    for user, left in ((cast.enemy, 1), (cast.player, 0)):
        call(user, "delete", f"orders/{saved}/?turn=1")
        assert len(call(cast.player, "get", "orders/").json()["orders"]) == left


def test_a_rivals_fleet_is_refused_in_the_same_words_as_one_that_never_was(cast, call):
    replies = [
        call(cast.player, "post", "orders/", {"turn": 1, "order": {"kind": "hold", "fleet": fleet}})
        for fleet in (cast.fleet("Picket").id, "fleet-000")
    ]
    assert replies[0].status_code == 400
    assert replies[0].json() == replies[1].json()
