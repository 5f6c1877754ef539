"""Kombu's filesystem transport, made safe for a worker that polls while the site writes.

Kombu writes a message in place, so a worker can take a file that is still empty. Here it appears whole or not at all.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils import json


class _Channel(filesystem.Channel):
    def _put(self, queue: str, payload: dict[str, Any], **kwargs: Any) -> None:  # type: ignore[override]
        folder = Path(self.data_folder_out)
        name = f"{time.time_ns()}_{uuid.uuid4().hex}"
        draft = folder / f"{name}.draft"
        draft.write_text(json.dumps(payload), encoding="utf-8")
        draft.replace(folder / f"{name}.{queue}.msg")

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            try:
                payload = message.read_bytes()
                message.unlink()
                return json.loads(payload)
            except (OSError, ValueError):
                continue  # another worker took it, or a power cut left it empty; the sweep covers any loss
        raise Empty


class Transport(filesystem.Transport):
    Channel = _Channel
