"""Draws the manual's pictures with the package itself. Run it after changing how a board looks."""

from pathlib import Path
from xml.etree import ElementTree

from noughts import Game, TicTacToe
from noughts._notation import Notation
from noughts.notebook import show_analysis

GAP = 12


def played(game: Game, moves: str) -> Game:
    for move in moves.split():
        game.move(*Notation().read(move, game))
    return game


def variant(name: str, moves: str) -> str:
    return played(Game.variant(name, ["Ada", "Bo"]), moves).to_svg()


def sheet(title: str, *rows: list[str]) -> str:
    """Pictures side by side and row under row, each centred."""
    sizes = [[_size(picture) for picture in row] for row in rows]
    widths = [sum(width + GAP for width, _ in row) - GAP for row in sizes]
    parts, top = [], 0
    for row, row_sizes, row_width in zip(rows, sizes, widths, strict=True):
        left, tallest = (max(widths) - row_width) // 2, max(height for _, height in row_sizes)
        for picture, (width, height) in zip(row, row_sizes, strict=True):
            place = f"translate({left} {top + (tallest - height) // 2})"
            parts.append(f'<g transform="{place}">{picture}</g>\n')
            left += width + GAP
        top += tallest + GAP
    width, height = max(widths), top - GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">\n<title>{title}</title>\n'
        f"{''.join(parts)}</svg>\n"
    )


def _size(picture: str) -> tuple[int, int]:
    attributes = ElementTree.fromstring(picture).attrib
    return int(attributes["width"]), int(attributes["height"])


def pictures() -> dict[str, str]:
    three = played(Game(5, ["Ada", "Bo", "Cy"], k=3), "c3 a1 b4 b2 c2 c4 e3 d2 d4")
    toe = TicTacToe(3)
    toe.move_many([(0, 0, 1), (0, 1, 2), (1, 1, 1), (0, 2, 2), (2, 2, 1)])
    analysis = show_analysis(played(Game(3, ["Ada", "Bo"]), "a1 c1"))
    ultimate = "d5 b5 e5 e4 e2 f4 h2 f5 h5 f6 g7 b2 d1 a1 b1 f1 g1 c3 i7 i3"
    return {
        "pictures.svg": sheet(
            "A won game, the O(1) counters and a map of perfect play",
            [three.to_svg(), toe.to_svg(), analysis.to_svg()],
        ),
        "variants.svg": sheet(
            "Connect Four, ultimate, misère, a torus and Qubic",
            [
                variant("connect-four", "d d c e e b c c f d e"),
                variant("ultimate", ultimate),
                variant("misere", "a1 b1 b2 a2 c3"),
            ],
            [
                variant("torus", "b1 a1 c2 b2 d3 c3 a4"),
                variant("qubic", "a1 b2 f2 e1 k3 j2 p4"),
            ],
        ),
    }


if __name__ == "__main__":
    for name, picture in pictures().items():
        Path(__file__).with_name(name).write_text(picture, encoding="utf-8", newline="\n")
