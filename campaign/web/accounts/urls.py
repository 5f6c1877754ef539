from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.web.accounts import links, passwords, profile, site, views

app_name = "accounts"
urlpatterns = [
    path("", views.home, name="home"),
    path("accounts/sign-in/", views.sign_in, name="login"),
    path("accounts/sign-out/", LogoutView.as_view(), name="logout"),
    path("accounts/sign-up/", views.sign_up, name="signup"),
    path("accounts/", profile.profile, name="profile"),
    path("accounts/tokens/", profile.add_token, name="add-token"),
    path("accounts/tokens/<int:token_id>/revoke/", profile.revoke_token, name="revoke-token"),
    path("accounts/links/", profile.add_link, name="add-link"),
    path("accounts/links/<int:link_id>/revoke/", profile.revoke_link, name="revoke-link"),
    path("accounts/sessions/end/", profile.end_other_sessions, name="end-other-sessions"),
    path("accounts/sessions/<int:session_id>/end/", profile.end_session, name="end-session"),
    path("accounts/password/", passwords.change, name="password"),
    path("accounts/password/forgotten/", passwords.forgotten, name="forgotten"),
    path("accounts/password/mailed/<slug:uidb64>/<slug:token>/", passwords.reset_by_mail, name="reset-by-mail"),
    path("site/", site.site, name="site"),
    path("site/sign-up/", site.set_sign_up, name="set-sign-up"),
    path("site/invitations/", site.invite, name="invite"),
    path("site/invitations/<int:invitation_id>/revoke/", site.revoke_invitation, name="revoke-invitation"),
    path("site/accounts/<int:user_id>/reset-link/", site.issue_reset_link, name="issue-reset-link"),
    path("site/accounts/<int:user_id>/block/", site.set_blocked, name="set-blocked"),
    path("welcome/<slug:secret>/", links.admit, name="admit"),
    path("enter/<slug:secret>/", links.enter, name="enter"),
    path("join/<slug:secret>/", links.join, name="join"),
    path("reset/<slug:secret>/", links.reset, name="reset"),
]
