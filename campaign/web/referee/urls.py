from django.urls import include, path

from campaign.web.referee import (
    approvals,
    desk,
    dice,
    edits,
    game_night,
    going_back,
    history,
    options,
    own_seat,
    rehearsal,
    seats,
)

app_name = "referee"

_tools = [
    path("", desk.desk, name="desk"),
    path("resolve/", desk.resolve, name="resolve"),
    path("move-on/", desk.move_on, name="move-on"),
    path("extend/", desk.extend, name="extend"),
    path("deadline/", desk.set_deadline, name="set-deadline"),
    path("orders-left/discard/", desk.discard_orders, name="discard-orders"),
    path("pause/", desk.pause, name="pause"),
    path("resume/", desk.resume, name="resume"),
    path("battles/<uuid:battle_id>/mode/", desk.set_mode, name="set-mode"),
    path("jobs/<uuid:job_id>/retry/", desk.retry_job, name="retry-job"),
    path("jobs/dismiss-notices/", desk.dismiss_notices, name="dismiss-notices"),
    path("look/", desk.begin_look, name="look"),
    path("look/end/", desk.end_look, name="end-look"),
    path("seats/", seats.seats, name="seats"),
    path("seats/invite/", seats.invite, name="invite"),
    path("seats/invite-all/", seats.invite_all, name="invite-all"),
    path("seats/invitations/<int:invitation_id>/revoke/", seats.revoke_invitation, name="revoke-invitation"),
    path("seats/bot/", seats.set_bot, name="set-bot"),
    path("seats/play/", seats.play_faction, name="play-faction"),
    path("seats/<int:seat_id>/role/", seats.set_role, name="set-role"),
    path("seats/<int:seat_id>/remove/", seats.remove, name="remove-seat"),
    path("seats/<int:seat_id>/reset-password/", seats.reset_password, name="reset-password"),
    path("options/", options.options, name="options"),
    path("options/webhook/", options.set_webhook, name="set-webhook"),
    path("options/webhook/remove/", options.remove_webhook, name="remove-webhook"),
    path("approvals/", approvals.approvals, name="approvals"),
    path("rehearsal/", rehearsal.rehearsal, name="rehearsal"),
    path("rehearsal/run/", rehearsal.rehearse, name="rehearse"),
    path("edit/", edits.index, name="edits"),
    path("edit/<slug:kind>/", edits.edit, name="edit"),
    path("history/", history.history, name="history"),
    path("history/end/", edits.end, name="end"),
    path("history/rewind/", going_back.rewind, name="rewind"),
    path("history/<int:number>/undo/", going_back.undo, name="undo"),
    path("history/export/", history.export, name="export"),
]
_own_seat = [
    path("", own_seat.seat, name="seat"),
    path("mail/", own_seat.set_mail, name="set-mail"),
    path("resign/", own_seat.resign, name="resign"),
    path("catch-up/", own_seat.catch_up, name="catch-up"),
    path("log/", own_seat.log, name="log"),
    path("dice/", dice.dice, name="dice"),
]
_game_night = [
    path("", game_night.arrange, name="arrange"),
    path("date/", game_night.set_date, name="set-date"),
    path("stand-in/", game_night.name_stand_in, name="name-stand-in"),
    path("stand-in/link/", game_night.invite_stand_in, name="invite-stand-in"),
]
urlpatterns = [
    path("import/", history.import_campaign, name="import"),
    path("campaigns/<slug:slug>/referee/", include(_tools)),
    path("campaigns/<slug:slug>/seat/", include(_own_seat)),
    path("campaigns/<slug:slug>/battles/<uuid:battle_id>/game-night/", include(_game_night)),
]
