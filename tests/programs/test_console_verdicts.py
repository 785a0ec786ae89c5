"""What convicts a console program and what does not: endings, undo, chance and menus."""

import pytest
from quick_runs import ThreadProgram, check_style, outcomes

from noughts.testing._problems.console.winner import states_a_draw

pytestmark = pytest.mark.slow

BY_MARK = {"turn": "{mark} to move."}
BY_NUMBER = {"turn": "Turn of {name}", "player": "{number}"}


def remark(report, kind):
    return next(check.remark for check in report._evidence.checks if check.kind == kind)


@pytest.mark.parametrize(
    "win",
    [
        "Hard luck {loser}, your opponent wins.",
        "Kein Sieg für {loser}.",
        "{loser} wins nothing today.",
        "Did {loser} win? {loser} wins? Alas, no.",
        "Congratulations {loser}, second place!",
        "The winner is not {loser}",
        "{loser} wins: 0",
        "Your record: 1 wins",
        "You win! Press X to leave.",
        "O jogo acabou, você ganhou o jogo",
        "Player {number} wins",
        "Crosses or noughts, the winner is you",
    ],
)
def test_an_ending_that_cannot_be_read_is_shown_and_not_judged(win):
    report = check_style(words=BY_MARK | {"win": win, "draw": "Drawn. Press X to leave."})
    assert (report.verdict, report.checks["right_winner"]) == ("pass", "not checked"), report
    for loser, number in (("O", 1), ("X", 2)):
        assert win.format(loser=loser, number=number) in remark(report, "right_winner")


@pytest.mark.parametrize(
    ("prompts", "win"),
    [
        (BY_MARK, "*** The winner is: '{mark}' ***"),
        (BY_MARK, "Congratulations {mark}, you have won the game!"),
        (BY_MARK, "{mark} wins! {loser} loses."),
        (BY_MARK, "O jogador {mark} venceu"),
        (BY_MARK, "¡Ha ganado el jugador {mark}!"),
        (BY_MARK, "Spieler {mark} hat gewonnen 🎉"),
        (BY_NUMBER, "Well done, {number} has won"),
    ],
)
def test_a_whole_clause_is_held_to_the_winner(prompts, win):
    words = prompts | {"win": win}
    assert check_style(words=words).checks["right_winner"] == "passed"
    assert outcomes(check_style(words=words, fault="wrong winner"), "failed") == {"right_winner"}


@pytest.mark.parametrize(
    "win",
    [
        "Player 1 won",
        "Spieler 2 siegt",
        "玩家X获胜",
        "Voittaja on X",
        "Sorry O, you lose.",
        "O wins",
    ],
)
def test_the_same_player_cannot_win_every_game(win):
    for computer in ("", "random"):
        report = check_style(words=BY_MARK | {"win": win}, computer=computer)
        assert outcomes(report, "failed") == {"right_winner"}


def test_players_may_be_counted_from_0_in_the_ending_alone():
    assert check_style(words=BY_NUMBER | {"win": "{index} wins"}).passed


def test_a_word_that_begins_like_a_draw_convicts_nobody():
    assert states_a_draw("X wins! It's a tie!")
    for line in ("Catch you later", "Drawing the board", "Draws: 0", "Tie - 0", "No draw"):
        assert not states_a_draw(line)


def test_a_missed_line_is_named_and_is_one_fault():
    report = check_style(fault="misses a column for O")
    assert "column 2 from the left" in report.failure.hint
    report = check_style(fault="needs the centre last")
    assert outcomes(report, "failed") == {"wins"}
    assert "the diagonal from the top right" in remark(report, "wins")


@pytest.mark.parametrize("fault", ["silent draw", "no draws"])
def test_a_draw_that_is_never_announced_is_one_fault_at_every_size(fault):
    report = check_style(setup="size players", keys="r c", fault=fault)
    assert (outcomes(report, "failed"), len(report.failures)) == ({"draws"}, 1)
    assert "the fault shown under draws" in remark(report, "4x4")


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"setup": "menu names", "quirks": ["sets up again"], "keys": "apart"},
        {"quirks": ["draws lots", "keeps score"], "language": "portuguese"},
    ],
    ids=str,
)
def test_a_second_game_must_start_afresh(style):
    report = check_style(end="asks", **style)
    assert (report.verdict, report.checks["second_game"]) == ("pass", "passed"), report
    for fault, words in (
        ("keeps the board", "still on the board"),
        ("keeps a corner", "still on the board"),
        ("keeps the count", "ends"),
        ("a new game keeps counters", "ends"),
    ):
        report = check_style(end="asks", fault=fault, **style)
        assert outcomes(report, "failed") == {"second_game"}, report
        assert words in report.failure.hint


@pytest.mark.parametrize("computer", ["", "random"])
@pytest.mark.parametrize("again", ["Play again? (y/n) ", "Undo that move? (y/n) "])
def test_what_only_a_second_game_shows_is_no_fault(computer, again):
    quirks = ["scores later", "hides the last board"]
    assert check_style(end="asks", quirks=quirks, computer=computer, words={"again": again}).passed


UNDO_STYLES = [
    {"undo": "u", "quirks": ["confirms an undo"]},
    {"undo": "asks", "keys": "apart", "setup": "names"},
    {"undo": "back", "quirks": ["undoes a round"], "board": "numbered"},
    {"undo": "0", "quirks": ["undoes in silence"], "end": "asks"},
    {"undo": "-1 -1", "keys": "r c from 0", "board": "spaces"},
    {"undo": "u", "computer": "random"},
]


@pytest.mark.parametrize("style", UNDO_STYLES, ids=str)
def test_a_right_undo_passes_and_one_that_leaves_its_counters_does_not(style):
    report = check_style(**style)
    assert (report.verdict, report.checks["undo"]) == ("pass", "passed"), report
    assert outcomes(check_style(**style, fault="undo keeps counters"), "failed") == {"undo"}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("undo keeps the turn", "the turn is the wrong player's"),
        ("undo is for X", "the turn is the wrong player's"),
        ("undo keeps the count", "After an undo"),
        ("undo keeps the centre's counters", "After an undo"),
        ("undo keeps the cell", "cannot be played"),
        ("undo keeps the mark", "leaves the mark"),
        ("undoes the first", "another move than the last"),
        ("undoes nothing", "before any move crashes"),
    ],
)
def test_what_else_an_undo_must_restore(fault, words):
    report = check_style(undo="u", fault=fault)
    assert outcomes(report, "failed") == {"undo"}
    assert words in report.failure.hint


def test_a_fault_that_needs_no_undo_is_not_laid_on_it():
    assert outcomes(check_style(undo="u", fault="silent draw"), "failed") == {"draws"}


@pytest.mark.parametrize("board", ["bars", "numbered"])
def test_lots_may_be_drawn_for_who_starts_and_is_x(board):
    report = check_style(computer="random", quirks=["draws lots", "the starter is X"], board=board)
    assert report.passed, report
    assert outcomes(report, "passed") >= {"wins", "draws", "right_winner", "taken_cell"}


@pytest.mark.parametrize("language", ["english", "finnish"])
def test_the_size_and_the_players_may_be_asked_for_on_one_line(language):
    report = check_style(setup="both", keys="r c", language=language)
    assert outcomes(report, "not checked") == {"undo", "second_game"}, report


@pytest.mark.parametrize(
    "menu",
    [
        "1. Play the computer\n2. Two players\n3. Quit\nChoice: ",
        "1) Konetta vastaan\n2) Kaksinpeli\n3) Lopeta\nValinta: ",
        "1) Yksin\n2) Start\n",
        "Mode (1 = solo, 2 = duo): ",
    ],
)
def test_both_games_of_a_menu_are_checked(menu):
    style = {"setup": "menu", "words": {"menu": menu}, "computer": "random"}
    assert outcomes(check_style(**style, fault="misses a column for O"), "failed") == {"wins"}
    report = check_style(**style, fault="crashes on a draw with its computer")
    assert outcomes(report, "failed") == {"draws"}
    assert "against its computer" in report.failure.hint


def test_the_third_players_cell_is_taken_too():
    report = check_style(setup="size players", keys="r c", fault="overwrites Z")
    assert outcomes(report, "failed") == {"three_players"}
    assert "overwrites a mark" in report.failure.hint


def test_a_false_win_is_seen_against_a_computer():
    assert "no_early_end" in outcomes(check_style(computer="random", fault="false line"), "failed")


@pytest.mark.parametrize("setup", ["", "menu"])
@pytest.mark.parametrize(
    ("fault", "words"),
    [("overwrites", "overwrites a mark"), ("passes", "no mark"), ("moves twice", "more than one")],
)
def test_a_computer_must_play_one_free_cell(fault, words, setup):
    report = check_style(computer="random", fault=f"its computer {fault}", setup=setup)
    assert outcomes(report, "failed") == {"taken_cell"}, report
    assert words in report.failure.hint


def test_a_reply_that_may_only_be_undrawn_is_neither_passed_nor_blamed():
    report = check_style(computer="random", fault="its computer passes", quirks=["is terse"])
    assert report.verdict == "undriven", report
    assert "one free cell on every turn" in report.failure.hint


@pytest.mark.parametrize(
    ("computer", "quirks"),
    [("first free", []), ("random", []), ("perfect", []), ("perfect", ["draws lots"])],
)
def test_a_refused_move_must_not_count_against_a_computer_either(computer, quirks):
    report = check_style(computer=computer, fault="counts refusals", quirks=quirks)
    assert outcomes(report, "failed") == {"taken_cell"}, report
    assert "uses up a move" in report.failure.hint


@pytest.mark.parametrize("first_seed", [0, 1])
def test_the_opening_that_was_learned_with_is_not_taken_for_the_frame(first_seed, monkeypatch):
    start = ThreadProgram.start
    monkeypatch.setattr(
        ThreadProgram,
        "start",
        lambda self, lines=(), seed=0, **_: start(self, lines, first_seed + 41000 + seed),
    )
    assert (
        check_style(
            board="beside a map", keys="c r", computer="random", quirks=["draws lots"]
        ).verdict
        != "wrong"
    )
