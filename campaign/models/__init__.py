"""What is stored. Import each model from its own module; all are loaded here so that Django finds them."""

from campaign.models import (
    battles,
    campaigns,
    correspondence,
    credentials,
    designs,
    drafts,
    forecasts,
    ground,
    history,
    jobs,
    notices,
    online,
    orders,
    receipts,
    umpire,
    users,
)

__all__ = [
    "battles",
    "campaigns",
    "correspondence",
    "credentials",
    "designs",
    "drafts",
    "forecasts",
    "ground",
    "history",
    "jobs",
    "notices",
    "online",
    "orders",
    "receipts",
    "umpire",
    "users",
]
