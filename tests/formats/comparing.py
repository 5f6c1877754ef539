"""Whether data still says what it once said. It may say more: a table may have new keys."""


def losses(once, now, place=""):
    """Each value that is gone or changed. `{"some of": [...]}` is a list that may have gained items, in any order."""
    if isinstance(once, dict) and isinstance(now, dict):
        for key, value in once.items():
            if key not in now:
                yield f"{place}/{key} is gone"
            elif key == "some of":
                missing = (item for item in value if all(any(losses(item, other)) for other in now[key]))
                yield from (f"{place} no longer has {item!r:.200}" for item in missing)
            else:
                yield from losses(value, now[key], f"{place}/{key}")
    elif isinstance(once, list) and isinstance(now, list) and len(once) == len(now):
        for number, pair in enumerate(zip(once, now, strict=True)):
            yield from losses(*pair, f"{place}/{number}")
    elif once != now:
        yield f"{place} was {once!r:.200} and is {now!r:.200}"


def assert_still_says(once, now, place=""):
    lost = list(losses(once, now, place))
    assert not lost, "\n".join([f"{len(lost)} values were lost or changed:", *lost[:20]])
