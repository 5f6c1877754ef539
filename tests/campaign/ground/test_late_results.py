"""Results that a device kept, and sends late or twice."""

from uuid import uuid4

from campaign.services.battles import result_history


def test_a_late_result_is_taken_once_and_never_replaces_a_newer_one(landing, client_for):
    cast = landing.cast
    guesses = {"attacker_percent_lost": 10, "defender_percent_lost": 20, "winner": "attacker"}

    def standing():
        return result_history.standing_report(landing.battle)

    def send(token, user=cast.player, route="result", **form):
        form = guesses | {"seen": "", "read": "nothing", "outbox-token": token} | form
        return client_for(user).post(landing.url(route), form, headers={"Outbox-Owner": str(user.pk)}).json()

    first = uuid4()
    assert send(first, winner="") == {"outcome": "returned"}
    assert send(first, note="first") == {"outcome": "sent"}
    corrects = {"seen": standing().id, "read": result_history.reading(standing())}
    assert send(uuid4(), note="newer", **corrects) == {"outcome": "sent"}

    assert send(first, note="first") == {"outcome": "sent"}
    assert "sent or answered while this waited" in send(uuid4(), note="from a second phone")["cause"]
    assert standing().note == "newer"

    objection = {"dispute": "yes", "objection": "We won", "report": corrects["seen"]}
    assert send(uuid4(), cast.enemy, "answer", **objection)["outcome"] == "refused"
    assert send(uuid4(), cast.enemy, "answer", report=standing().id) == {"outcome": "sent"}
    assert send(uuid4(), cast.enemy)["cause"] == "The battle was settled before this could be sent."
