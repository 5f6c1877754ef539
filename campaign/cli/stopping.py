"""Stopping a long command cleanly, however it is asked."""

import signal


def stop_like_ctrl_c() -> None:
    """A shell starts background commands with SIGINT ignored, and a service manager stops them with SIGTERM."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
