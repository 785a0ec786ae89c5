"""Environments for learning, with the extra `rl`."""

from noughts._core import Batch

__all__ = ["Batch"]
