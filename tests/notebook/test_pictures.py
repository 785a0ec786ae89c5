"""Boards, games, counters, analyses and reports as SVG, HTML and plain text."""

import base64
import runpy
import time
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from IPython.lib.pretty import pretty
from sample_games import COUNTER_MOVES, DIAGONAL_WIN, MARKUP, counted, played

from noughts import (
    VARIANTS,
    Board,
    ColumnWinStrategy,
    Game,
    GameOverError,
    PatternWinStrategy,
    PlacementStrategy,
    Player,
    RowWinStrategy,
    SearchLimitError,
    TicTacToe,
)
from noughts._pictures.picture import Picture
from noughts._pictures.scene import Mark, Scene, Window
from noughts._pictures.text import grid, legend
from noughts.notebook import show_analysis
from noughts.testing import check
from variant_games import SAMPLES, cells

SVG = "{http://www.w3.org/2000/svg}"


def tags(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def alt(subject):
    (image,) = [attributes for tag, attributes in tags(subject._repr_html_()) if tag == "img"]
    return image["alt"]


def shapes(subject, tag):
    return list(ElementTree.fromstring(subject.to_svg()).iter(SVG + tag))


def words(subject):
    return [text.text for text in shapes(subject, "text")]


@pytest.mark.parametrize("subject", [Board(1), Board((2, 7)), Game(), TicTacToe(1)], ids=repr)
def test_html_is_one_image_that_holds_the_svg(subject):
    ((tag, attributes),) = tags(subject._repr_html_())
    kind, data = attributes["src"].split(",")
    assert (tag, kind) == ("img", "data:image/svg+xml;base64")
    assert base64.b64decode(data).decode() == subject.to_svg()
    assert attributes["alt"] == shapes(subject, "title")[0].text


def test_a_won_game_in_plain_text():
    assert pretty(played(DIAGONAL_WIN, 3, ["Ada", "Bo"])).splitlines() == [
        "Ada (X) wins",
        "   0  1  2",
        "0 (X) O  O",
        "1  . (X) .",
        "2  .  . [X]",
        "[ ] the last move; ( ) the winning line",
        "To win: 3 in a row",
    ]


def test_alt_text_gives_the_whole_position():
    assert alt(played(DIAGONAL_WIN, 3, ["Ada", "Bo"])) == (
        "A board of 3 by 3. Ada (X) wins. X on (0, 0), (1, 1), (2, 2). O on (0, 1), (0, 2). "
        "Last move: (2, 2). Winning cells: (0, 0), (1, 1), (2, 2). To win: 3 in a row."
    )


def test_winning_cells_are_filled_and_the_last_move_is_framed():
    classes = [rect.get("class") for rect in shapes(played(DIAGONAL_WIN), "rect")[1:]]
    frame = classes.pop()
    assert frame == "noughts-stroke-paper"
    assert [index for index, name in enumerate(classes) if "seat-0" in name] == [0, 4, 8]


def test_whose_turn_and_the_queue():
    text = pretty(played([(0, 0)], 4, ["Ada", "Bo", "Cy"]))
    assert text.startswith("Bo (O) to move")
    assert text.endswith("Turn queue: Bo (O) → Cy (*) → Ada (X)")


def test_a_draw():
    assert "Draw" in words(Game(Board.parse("XOX/XOO/OXX")))


@pytest.mark.parametrize(
    ("rule", "wording"),
    [
        (RowWinStrategy(), "4 across"),
        (RowWinStrategy(2) | ColumnWinStrategy(3), "2 across, or 3 down"),
        (PatternWinStrategy([[(0, 0), (3, 5)]]), "fill a pattern"),
        (type("Mine", (RowWinStrategy,), {"check_win": lambda *_: False})(), "Mine"),
    ],
)
def test_the_rule_is_named(rule, wording):
    assert pretty(Game((4, 6), strategy=rule)).endswith(f"To win: {wording}")


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variants_picture_gives_its_line_and_its_rule(name):
    description = alt(SAMPLES[name].game(name))
    line = ", ".join(map(str, sorted(cells(SAMPLES[name].line))))
    assert f"{'Losing' if name == 'misere' else 'Winning'} cells: {line}." in description
    assert SAMPLES[name].rule_says in description


def test_a_losing_line_is_not_filled_like_a_win():
    game = SAMPLES["misere"].game("misere")
    assert {"Bo (O) wins: X made a line", "!"} <= set(words(game))
    assert not [rect for rect in shapes(game, "rect") if "fill-seat" in rect.get("class")]


def test_open_cells_are_lit_and_won_boards_and_layers_are_named():
    def lit(game):
        return sum("fill-lit" in rect.get("class") for rect in shapes(game, "rect"))

    ultimate = SAMPLES["ultimate"].game("ultimate", -1)
    assert (lit(Game()), lit(Game.variant("connect-four"))) == (0, 7)
    assert lit(ultimate) == len(ultimate.legal_moves())
    assert "Small boards won by X: (0, " in alt(ultimate)
    assert {f"layer {layer}" for layer in range(4)} <= set(words(Game.variant("qubic")))


def test_a_users_placement_that_fails_is_named_under_the_picture():
    class Faulty(PlacementStrategy):
        def allows(self, board, move, last):
            return {0: True}[move.row]

    assert "legal_moves() raises KeyError" in pretty(Game(placement=Faulty()))


def test_the_manuals_pictures_are_those_that_the_package_draws():
    folder = Path(__file__).parents[2] / "docs" / "images"
    drawn = runpy.run_path(str(folder / "draw.py"))["pictures"]()
    saved = {path.name: path.read_text("utf-8") for path in folder.glob("*.svg")}
    assert saved.keys() == drawn.keys()
    assert [name for name in drawn if saved[name] != drawn[name]] == [], "run docs/images/draw.py"


def test_counters_lie_along_the_edges():
    toe = counted(3, COUNTER_MOVES[:4])
    assert "rows -1 +1 0, cols +1 0 -1, diagonal +2, anti_diagonal 0." in alt(toe)
    assert pretty(toe).splitlines()[2:7] == [
        "   0  X  O [O]    -1",
        "   1  .  X  .     +1",
        "   2  .  .  .      0",
        "cols +1  0 -1",
        "diagonal +2, anti_diagonal 0",
    ]
    # Row 0, column 2 and the anti-diagonal have just changed.
    bold = [text.text for text in shapes(toe, "text") if text.get("font-weight") == "700"]
    assert bold == ["-1", "-1", "0"]


@pytest.mark.parametrize(
    "line", [[(1, 0), (1, 1)], [(0, 1), (1, 1)], [(0, 0), (1, 1)], [(0, 1), (1, 0)]]
)
def test_the_line_that_a_counter_won(line):
    description = alt(counted(2, [(*cell, 2) for cell in line]))
    assert "Player 2 wins" in description
    assert f"Winning cells: {line[0]}, {line[1]}." in description


def test_a_huge_board_shows_a_window_round_the_last_move_quickly():
    game = played([(0, 0), (999, 500)], 1000, k=5)
    toe = counted(1_000_000, [(0, 0, 1), (999_999, 500_000, 2)])
    start = time.process_time()
    assert "Showing rows 987–999 and columns 494–506 of 1000×1000" in alt(game)
    assert "rows 999987–999999 and columns 499994–500006 of 1000000×1000000" in alt(toe)
    assert time.process_time() - start < 2
    assert "O on (999, 500)" in alt(game)
    assert "X on" not in alt(game)
    assert max(len(game.to_svg()), len(toe.to_svg())) < 50_000


def test_a_window_with_edges_marks_what_it_leaves_out():
    marks = {(0, 99): Mark("O", 1), (50, 50): Mark("X", 0), (20, 20): Mark("X", 0)}
    scene = Scene(Window.with_edges((50, 50), (100, 100)), marks, "", last=(50, 50))
    header, first, _, gap, *rest = grid(scene)
    assert header.split() == ["0", "1", "~", *map(str, range(46, 55)), "~", "98", "99"]
    assert (first[-1], set(gap), rest[4].count("[X]")) == ("O", {"~", " "}, 1)
    assert legend(scene) == ["[ ] the last move", "~ left out"]
    assert "O on (0, 99). X on (50, 50). Last" in alt(Picture(scene))


def test_a_huge_board_with_no_last_move_shows_its_first_piece():
    board = Board(100)
    board.place_piece(70, 40, "🐈")
    assert "🐈 on (70, 40)" in alt(board)


def test_names_and_symbols_stay_text():
    game = played([(0, 0), (1, 1)], 3, [Player(MARKUP, "<"), Player("Bo", "&")])
    assert {f"{MARKUP} (<) to move", "<", "&"} <= set(words(game))
    assert MARKUP in alt(game)
    assert len(tags(game._repr_html_())) == 1


def test_any_name_makes_a_valid_picture_of_modest_size():
    game = Game(3, ["\x00\x1b\n\uffff" + "long" * 10_000, "Bo"])
    assert int(ElementTree.fromstring(game.to_svg()).get("width")) < 700
    assert "\x1b" not in pretty(game)


def test_analysis_is_from_the_side_of_the_player_to_move():
    game = Game(Board.parse("XOO/.X./X.O"))
    assert "Win in 1: (1, 0). Draw: (1, 2). Loss in 2: (2, 1)" in alt(show_analysis(game))
    game.move(2, 1)
    picture = show_analysis(game)
    assert "Draw: (1, 0). Win in 1: (1, 2)" in alt(picture)
    assert {"draw", "win", "in 1"} <= set(words(picture))
    assert len(game.history) == 1


def test_analysis_lists_the_cells_outside_the_window():
    game = Game(Board.parse("." + "XO" * 14 + "."), k=3)
    assert "Out of view: (0, 29) draw" in str(show_analysis(game))


def test_analysis_refusals():
    with pytest.raises(TypeError, match="must be a Game"):
        show_analysis(Board(3))
    with pytest.raises(GameOverError):
        show_analysis(played(DIAGONAL_WIN))
    with pytest.raises(SearchLimitError):
        show_analysis(Game(15, k=5), time_limit=0.01)


class NeverWins:
    def __init__(self, n):
        pass

    def move(self, row, col, player):
        return 0


def test_a_report_draws_the_failing_board():
    report = check(NeverWins)
    row, col, _ = report.failure.moves[-1]
    assert f"Deciding move: ({row}, {col})" in alt(report)
    assert "Winning cells" in alt(report)
    assert "✗ NeverWins: wrong" in report._repr_html_()
    assert report.failure.hint in report._repr_html_()


def test_a_passing_report_gives_its_measurements():
    html = check(TicTacToe)._repr_html_()
    assert "✓ TicTacToe: pass" in html
    assert "O(1) per move" in html


def test_a_solutions_name_and_error_stay_text():
    def move(self, row, col, player):
        raise RuntimeError(MARKUP)

    html = check(type(MARKUP, (NeverWins,), {"move": move}))._repr_html_()
    assert "RuntimeError: &lt;img" in html
    assert all(found["src"].startswith("data:") for tag, found in tags(html) if tag == "img")
