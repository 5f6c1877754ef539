"""The site on SQLite in a scratch home: pages, saving orders, a turn through its jobs, and a crowd of players."""

from collections.abc import Iterator

from campaign.cli.benchmarks import Figure
from campaign.cli.database import scratch_site


def measure(effort: float) -> Iterator[Figure]:
    with scratch_site():
        from campaign.cli.benchmarks import _site_load  # models can be imported only once Django has started

        yield from _site_load.measure(effort)
