"""For Jupyter: a game to click on, a replay, the O(1) algorithm step by step, and perfect play.

The three widgets need anywidget. `show_analysis` needs nothing.
"""

from noughts.notebook._analysis import show_analysis
from noughts.notebook._launch import explain, play, replay

__all__ = ["explain", "play", "replay", "show_analysis"]
