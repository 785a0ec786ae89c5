"""What the two libraries' tools read from an environment, or from the function that makes one."""

from typing import Any, Literal

RenderMode = Literal["ansi", "human"]
METADATA: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 2}
PETTINGZOO_METADATA = METADATA | {"name": "noughts", "is_parallelizable": False}
