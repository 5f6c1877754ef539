from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.web.accounts import links, passwords, profile, views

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
    path("accounts/password/", passwords.change, name="password"),
    path("accounts/password/forgotten/", passwords.forgotten, name="forgotten"),
    path("accounts/password/mailed/<slug:uidb64>/<slug:token>/", passwords.reset_by_mail, name="reset-by-mail"),
    path("enter/<slug:secret>/", links.enter, name="enter"),
    path("join/<slug:secret>/", links.join, name="join"),
    path("reset/<slug:secret>/", links.reset, name="reset"),
]
