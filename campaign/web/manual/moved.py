"""Where each page of an earlier manual is now. Its address may be in a bookmark, a mail or a printed pack."""

_FOLDERS = {
    "guides": "ground-battles odds playing referee setting-up shipyard space-battles subship-umpire table-battles",
    "reference": (
        "accounts api captains commands hosting orders performance "
        "files/battles files/designs files/exports files/ground files/maps "
        "rules/blockade-run rules/campaign rules/construction rules/fleet-book rules/ground rules/modules rules/space"
    ),
    "programmers": "engine scenarios storage turn-engine",
}

MOVED = {name: f"{folder}/{name}" for folder, names in _FOLDERS.items() for name in names.split()}
