"""Every change to the shape of the engine's stored values, since the first format.

Saved battles are upgraded by these, and so is any document of the site's that holds such a value.
"""

from tabletop.versions import Change

CHANGES: tuple[Change, ...] = ()
