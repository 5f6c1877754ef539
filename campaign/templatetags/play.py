"""Tags for the player's pages. The order forms need `planning` in the context."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, get_args

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.strategy.orders import ORDER_KINDS
from campaign.strategy.state.forces import Fleet, Ship
from campaign.strategy.view import FactionView, FleetFigures, ShipFigures
from campaign.web.play.planning import Planning
from campaign.web.play.selection import Wing
from groundbridge.troops.units import Unit, total_sgp
from groundbridge.wording import counted, decimal_text

register = template.Library()
register.filter(counted)
register.filter("decimal", decimal_text)


@register.filter
def at(mapping: Mapping[str, Any], key: str) -> Any:
    return mapping.get(key)


@register.filter
def system_name(view: FactionView, system_id: str) -> str:
    return view.starmap.system(system_id).name


@register.filter
def faction_name(view: FactionView, faction_id: str) -> str:
    return view.factions[faction_id].name


@register.filter
def zone_name(view: FactionView, zone_id: str) -> str:
    return f"{view.starmap.zones[zone_id].name}, {view.starmap.system_of(zone_id).name}"


@register.simple_tag(takes_context=True)
def play_url(context: template.Context, route: str, *args: str, **query: object) -> str:
    """The address of a player's page, from the same viewpoint."""
    planning: Planning = context["planning"]
    return reverse(f"play:{route}", args=[context["slug"], *args]) + planning.query(**query).rstrip("?")


@register.simple_block_tag(takes_context=True)
def map_link(context: template.Context, content: SafeString, css: str = "", **selection: object) -> SafeString:
    """A link that selects something on the map. On the map itself it swaps only the side panel."""
    url = play_url(context, "map", **selection)
    swap = format_html(' hx-get="{}" hx-target="#command" hx-swap="outerHTML"', url) if context.get("on_map") else ""
    return format_html('<a href="{}" class="{}"{}>{}</a>', url, css, swap, content)


@register.simple_block_tag(takes_context=True)
def order_form(context: template.Context, content: SafeString, kind: str, css: str = "", **fixed: object) -> SafeString:
    """A form that saves one order, with `fixed` as hidden fields. It is left out when no orders can be given."""
    planning: Planning = context["planning"]
    last_order = planning.written[-1].id if planning.written else ""
    url = reverse("play:orders", args=[context["slug"]])
    return turn_form(context, content, url, f"order-form {css}", kind=kind, last_order=last_order, **fixed)


@register.simple_block_tag(takes_context=True)
def turn_form(context: template.Context, content: SafeString, url: str, css: str = "", **fixed: object) -> SafeString:
    """A form that names the turn that it was drawn for, and comes back to this page."""
    planning: Planning = context["planning"]
    if not planning.can_order:
        return SafeString()
    timeline = planning.access.campaign.timeline
    hidden = {
        "csrfmiddlewaretoken": context["csrf_token"],
        "turn": planning.view.turn,
        "timeline": timeline.number if timeline else 0,
        "commanding": planning.view.viewer,
        "next": context["request"].get_full_path(),
    }
    fields = format_html_join("", '<input type="hidden" name="{}" value="{}">', (hidden | fixed).items())
    swap = 'hx-target="#command"' if context.get("on_map") else 'hx-target="#main" hx-select="#main"'
    return format_html(
        '<form method="post" action="{0}" class="{1}" hx-post="{0}" {2} hx-swap="outerHTML">{3}{4}</form>',
        url,
        css,
        SafeString(swap),
        content,
        fields,
    )


@register.simple_tag(takes_context=True)
def accepts(context: template.Context, kind: str, **fields: Any) -> bool:
    """Whether an order with these fields would be saved."""
    planning: Planning = context["planning"]
    return planning.accepts(ORDER_KINDS[kind](**fields))


@register.filter
def waypoints(planning: Planning, fleet: Fleet) -> tuple[str, ...]:
    return planning.waypoints(fleet)


@register.simple_tag(takes_context=True)
def other_bays(context: template.Context, wing: Wing, hosts: Iterable[Ship]) -> list[Ship]:
    """The hosts that a squadron can move to. Undo takes it back to where it began the turn."""
    planning: Planning = context["planning"]
    began = {hull.id for _, hull in planning.view.hulls() if any(one.id == wing.squadron.id for one in hull.squadrons)}
    barred = began | {wing.host.id}
    return [host for host in hosts if host.id not in barred and (not wing.is_speeder or host.id in wing.beside)]


@register.simple_tag
def tick(name: str, label: str, checked: bool = False) -> SafeString:
    """A tick box that says false when it is clear, where a bare one would say nothing."""
    return format_html(
        '<label><input type="hidden" name="{0}" value="false">'
        '<input type="checkbox" name="{0}" value="true"{1}>{2}</label>',
        name,
        " checked" if checked else "",
        label,
    )


@register.filter
def sgp(units: Iterable[Unit]) -> int:
    return total_sgp(units)


@register.filter
def alone(value: str) -> tuple[str]:
    return (value,)


@register.filter
def damaged(ships: Iterable[Ship]) -> int:
    return sum(ship.damage.hits > 0 for ship in ships)


@register.filter
def spaces(amount: Fraction | float) -> str:
    return f"{float(amount):g}"


@register.filter
def in_spaces(amount: Fraction | float) -> str:
    return "1 space" if amount == 1 else f"{spaces(amount)} spaces"


@register.filter
def signed(amount: int) -> str:
    return f"{amount:+,}"


@register.filter
def spaced(word: str) -> str:
    return word.replace("-", " ")


@register.simple_tag
def load_bar(figures: FleetFigures | ShipFigures) -> SafeString:
    """Only a picture: the caller gives the figures in words beside it."""
    bar = '<progress class="good" aria-hidden="true" max="{}" value="{}"></progress>'
    return format_html(bar, figures.troop_spaces, spaces(figures.spaces_used))


@register.simple_tag
def options(things: Iterable[Any], chosen: str | None = None, without: str | None = None) -> SafeString:
    """An option for each of some things that have an `id` and a `name`."""
    return _options(((thing.id, thing.name) for thing in things if thing.id != without), chosen)


@register.simple_tag
def word_options(kind: str, field: str, chosen: str) -> SafeString:
    """An option for each word that a field of one kind of order may hold."""
    return _options(((word, spaced(word)) for word in get_args(ORDER_KINDS[kind].__annotations__[field])), chosen)


def _options(choices: Iterable[tuple[str, str]], chosen: str | None) -> SafeString:
    rows = ((value, " selected" if value == chosen else "", label) for value, label in choices)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)
