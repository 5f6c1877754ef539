from campaign.models.credentials import SignInLink
from campaign.models.users import Browser
from campaign.services.accounts import admission, invitations, password_resets, sign_in_links, tokens
from tests.access.expectation import ANYONE, MEMBERS, PLAYER, REFEREE, SIGNED_IN, Route


def secret_of(path):
    return path.split("/")[-2]


def sign_in_secret(scene):
    return secret_of(sign_in_links.issue_sign_in_link(scene.cast.player))


def invitation_secret(scene):
    return secret_of(invitations.invite(scene.referee, "red")[1])


def reset_secret(scene):
    return secret_of(password_resets.issue_reset_link(scene.referee, scene.player.seat.pk))


def link_id(scene):
    sign_in_secret(scene)
    return SignInLink.objects.get().pk


def host(scene):
    """Make the cast's referee the site's host, for one route."""
    scene.cast.referee.is_staff = True
    scene.cast.referee.save()
    return scene.cast.referee


HOST = Route(REFEREE, data={"note": lambda scene: host(scene).username})
PARAMETERS = {
    "session_id": lambda scene: Browser.objects.create(user=scene.cast.player, session_key="elsewhere").pk,
    "invitation_id": lambda scene: admission.invite(host(scene), "Mon")[0].pk,
    "user_id": lambda scene: scene.cast.enemy.pk,
    "token_id": lambda scene: tokens.issue_token(scene.cast.player, "script")[0].pk,
    "link_id": link_id,
    "uidb64": "MQ",
    "token": "expired",
}
ROUTES = {
    "accounts:home": ANYONE,
    "accounts:login": ANYONE,
    "accounts:logout": ANYONE,
    "accounts:signup": ANYONE,
    "accounts:forgotten": ANYONE,
    "accounts:reset-by-mail": ANYONE,
    "accounts:enter": Route(ANYONE, parameters={"secret": sign_in_secret}),
    "accounts:join": Route(ANYONE, parameters={"secret": invitation_secret}),
    "accounts:reset": Route(ANYONE, parameters={"secret": reset_secret}),
    "accounts:profile": SIGNED_IN,
    "accounts:password": SIGNED_IN,
    "accounts:add-token": SIGNED_IN,
    "accounts:add-link": SIGNED_IN,
    "accounts:revoke-token": PLAYER,
    "accounts:revoke-link": PLAYER,
    "accounts:end-session": PLAYER,
    "accounts:end-other-sessions": SIGNED_IN,
    "accounts:admit": Route(ANYONE, parameters={"secret": lambda scene: secret_of(admission.invite_host())}),
    "accounts:site": HOST,
    "accounts:set-sign-up": HOST,
    "accounts:invite": HOST,
    "accounts:revoke-invitation": HOST,
    "accounts:issue-reset-link": HOST,
    "accounts:set-blocked": HOST,
    "api:site": HOST,
    "api:site-invitations": HOST,
    "api:site-invitation": HOST,
    "api:site-accounts": HOST,
    "api:site-account": HOST,
    "api:site-reset-link": HOST,
    "api:sessions": SIGNED_IN,
    "api:session": PLAYER,
    "api:me": SIGNED_IN,
    "api:password": SIGNED_IN,
    "api:commands": SIGNED_IN,
    "api:tokens": SIGNED_IN,
    "api:token": PLAYER,
    "api:sign-in-links": SIGNED_IN,
    "api:sign-in-link": PLAYER,
    "api:accept-invitation": SIGNED_IN,
    "api:campaigns": SIGNED_IN,
    "api:campaign": MEMBERS,
}
