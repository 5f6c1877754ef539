"""A referee's setting is one annotated field."""

from msgspec import Meta


def setting(
    rule: str,
    title: str,
    explanation: str,
    *,
    least: int | None = None,
    most: int | None = None,
    needs: tuple[str, ...] = (),
) -> Meta:
    """Describe a field that a referee can change. Forms, the API schema and the manual are built from this.

    It does nothing unless one of the editions or modules that it `needs` is in play.
    """
    return Meta(title=title, description=explanation, ge=least, le=most, extra={"rule": rule, "needs": needs})
