"""A replay with what to draw on it. That is worked out as it is read, so a replay of any age has it."""

from collections.abc import Iterable

from msgspec.structs import asdict

from spacebattle.cues import Cue
from spacebattle.replay import Frame, Replay
from spacebattle.scenarios import Marking, Scenario, scenario_for


class ShownFrame(Frame, frozen=True):
    """What changed since the frame before. `phase_label` is a scenario's name for a phase of its own."""

    cues: tuple[Cue, ...] = ()
    phase_label: str = ""


class ShownReplay(Replay, frozen=True, kw_only=True):
    frames: tuple[ShownFrame, ...]
    markings: tuple[Marking, ...]


def show_replay(replay: Replay, scenario_name: str | None) -> ShownReplay:
    scenario = scenario_for(scenario_name)
    fields = asdict(replay)
    fields.update(frames=show_frames(replay.frames, scenario), markings=scenario.markings)
    return ShownReplay(**fields)


def show_frames(frames: Iterable[Frame], scenario: Scenario) -> tuple[ShownFrame, ...]:
    return tuple(
        ShownFrame(
            **asdict(frame),
            cues=tuple(cue for line in frame.log for cue in scenario.all_cues(line.event)),
            phase_label=scenario.phase_labels.get(frame.phase, ""),
        )
        for frame in frames
    )
