"""Faction emblems, as SVG paths in a box from -10 to 10. They tell factions apart without colour."""

_RING = "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0Z"
_PATHS = {
    "circle": _RING,
    "ring": f"{_RING}M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
    "square": "M-8-8H8V8H-8Z",
    "diamond": "M0-10L9 0L0 10L-9 0Z",
    "triangle": "M0-9L10 8H-10Z",
    "hexagon": "M0-10L9-5V5L0 10L-9 5V-5Z",
    "star": "M0-10L2.6-3.4L9.5-3.1L4.2 1.4L5.9 8.1L0 4.4L-5.9 8.1L-4.2 1.4L-9.5-3.1L-2.6-3.4Z",
    "cross": "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z",
    "saltire": "M-9-5L-5-9L0-4L5-9L9-5L4 0L9 5L5 9L0 4L-5 9L-9 5L-4 0Z",
    "chevron": "M0-9L10 3V9L0 0L-10 9V3Z",
    "crescent": "M5-8A9 9 0 1 0 5 8A8.4 8.4 0 0 1 5-8Z",
    "shield": "M-8-9H8V1Q8 7 0 10Q-8 7-8 1Z",
    "bolt": "M3-10L-8 2H-1L-3 10L8-2H1Z",
    "crown": "M-9-7L-4-1L0-9L4-1L9-7V8H-9Z",
    "hourglass": "M-8-9H8L2 0L8 9H-8L-2 0Z",
    "bars": "M-9-8H9V-2H-9ZM-9 2H9V8H-9Z",
}


def emblem_path(emblem: str) -> str:
    return _PATHS.get(emblem, _RING)
