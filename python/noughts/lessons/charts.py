"""The lessons' charts. They have a white ground, to be legible in any theme."""

import base64
import io
from collections.abc import Mapping
from html import escape

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from noughts.lessons.layout import show

COLOURS = ["#c2410c", "#8b3fc9", "#1f62d0", "#0b7a55"]


def plot_costs(costs: Mapping[str, Mapping[int, float]]) -> None:
    """A line for each solution, from its nanoseconds a move at each n."""
    figure, axes = _blank("n, the side of the board", "time for one move (ns)")
    summary = []
    for (name, cost), colour, marker in zip(costs.items(), COLOURS, "s^oD", strict=False):
        axes.loglog(list(cost), list(cost.values()), color=colour, marker=marker)
        small, large = min(cost), max(cost)
        end = (large, cost[large])
        axes.annotate(name, end, (10, 0), textcoords="offset points", va="center", color=colour)
        summary.append(f"{name}: {cost[small]:,.0f} ns at n={small}, {end[1]:,.0f} at n={large}")
    sizes = sorted({n for cost in costs.values() for n in cost})
    axes.set_xticks(sizes, map(str, sizes))
    axes.minorticks_off()
    _show(figure, "Time for one move against n. " + "; ".join(summary))


def plot_lengths(games: Mapping[tuple[int, str], int]) -> None:
    """A bar for each (length, result), from how many games end that way."""
    figure, axes = _blank("moves in the game, and its result", "games")
    endings = sorted(games)
    colours = {"X wins": COLOURS[2], "O wins": COLOURS[0], "draw": "#7b8598"}
    bars = axes.bar(
        [f"{length}\n{result}" for length, result in endings],
        [games[ending] for ending in endings],
        color=[colours[result] for _, result in endings],
    )
    axes.bar_label(bars, fmt="{:,.0f}", padding=2)
    summary = (f"{length} moves, {result}: {games[length, result]:,}" for length, result in endings)
    _show(figure, "Games by length. " + "; ".join(summary))


def _blank(across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7, 3.6), layout="constrained", facecolor="white")
    axes = figure.add_subplot(xlabel=across, ylabel=up, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e3e7ee")
    return figure, axes


def _show(figure: Figure, description: str) -> None:
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=130)
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    show(f'<img src="{source}" width="680" alt="{escape(description)}">', description)
