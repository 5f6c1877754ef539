"""The real worker with one fault: `python -m tests.reliability.faulty_worker dies` or `stutters`."""

import os
import runpy
import sys

import django

django.setup()

from campaign.services import jobs, snapshots  # noqa: E402
from campaign.services.battles import replays  # noqa: E402

KILLED = 9


def die_once_in_each_job():
    """Die on the first claim, with no clean-up: in a space battle, or else with the snapshot just written."""
    claim, is_doomed = jobs._claim, False

    def noting_the_claim(job_id):
        nonlocal is_doomed
        run = claim(job_id)
        is_doomed = run is not None and run.job.claims == 1
        return run

    def fatal(function):
        def call(*arguments, **options):
            outcome = function(*arguments, **options)
            if is_doomed:
                os._exit(KILLED)
            return outcome

        return call

    jobs._claim = noting_the_claim
    replays.recording_of = fatal(replays.recording_of)
    snapshots.append = fatal(snapshots.append)


def deliver_twice(deliver):
    return lambda *arguments: [deliver(*arguments) for _ in range(2)]


if __name__ == "__main__":
    if sys.argv.pop() == "dies":
        die_once_in_each_job()
    else:
        jobs._deliver = deliver_twice(jobs._deliver)
    runpy.run_module("campaign.cli.worker", run_name="__main__")
