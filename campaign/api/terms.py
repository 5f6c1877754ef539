"""Conceding a battle, and offering a quick result."""

from uuid import UUID

from django.urls import path

from campaign.api.base import ApiRequest, endpoint
from campaign.services.access import battle_access
from campaign.services.terms.terms import TermsMove, TermsState, make_move, terms_state


def read_terms(request: ApiRequest, slug: str, battle_id: UUID) -> TermsState:
    """Who has offered a quick result or would concede, and what you can do."""
    return terms_state(battle_access(request.user, slug, battle_id))


def move_on_terms(request: ApiRequest, slug: str, battle_id: UUID, body: TermsMove) -> TermsState:
    """Offer, accept or decline a quick result, concede, or take back what has not yet been agreed."""
    at = battle_access(request.user, slug, battle_id)
    make_move(at, body.move)
    return terms_state(at)


urlpatterns = [
    path(
        "campaigns/<slug:slug>/battles/<uuid:battle_id>/terms/",
        endpoint(get=read_terms, post=move_on_terms),
        name="battle-terms",
    )
]
