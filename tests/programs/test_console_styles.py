"""The console check on many styles of right and wrong program, played on threads."""

import pytest
from quick_runs import ThreadProgram, check_style, outcomes
from styled_game import BOARDS, CELL_NAMES, ENDS, KEYS, QUIRKS, SETUPS, WORDS

from noughts.testing._problems.console.failures import Symptom, confirm, failure
from noughts.testing._problems.console.games import Rules, all_games
from noughts.testing._problems.console.keys import parse_keys
from noughts.testing._problems.console.learning import Hints
from noughts.testing._problems.console.prompts import side_answer

pytestmark = pytest.mark.slow

ALWAYS_CHECKED = {
    *("wins", "no_early_end", "draws", "win_on_last_cell", "play_stops"),
    *("taken_cell", "off_the_board", "not_a_move"),
}
FAULTS = {
    "needs the centre last": ("wins", "A win is missed", 6),
    "misses a column for O": ("wins", "A win is missed", 7),
    "false line": ("no_early_end", "nobody has a line", 5),
    "silent draw": ("draws", "draw is", 9),
    "no draws": ("draws", "no draw is announced", 9),
    "draw is a win": ("draws", "A draw is not announced", 9),
    "draws early": ("win_on_last_cell", "one cell still empty", 8),
    "draw comes first": ("win_on_last_cell", "called a draw", 9),
    "draws a late win too": ("win_on_last_cell", "called a draw", 9),
    "wrong winner": ("right_winner", "wrong player", 5),
    "first always wins": ("right_winner", "wrong player", 6),
    "silent win": ("right_winner", "announced", 5),
    "plays on": ("play_stops", "Play goes on", 6),
    "overwrites": ("taken_cell", "overwrites a mark", 2),
    "asks once": ("taken_cell", "overwrites a mark", 3),
    "taken costs the turn": ("taken_cell", "costs the turn", 3),
    "counts refusals": ("taken_cell", "uses up a move", 9),
    "wraps round": ("off_the_board", "Typing 0 places a mark", 1),
    "crashes off the board": ("off_the_board", "Typing 10 crashes", 1),
    "crashes on text": ("not_a_move", "crashes", 1),
}


def mixed_style(number):
    """Between them, these hold each board, key, set-up, end, language and quirk."""
    choices = {"board": [*BOARDS], "keys": KEYS, "setup": SETUPS, "end": ENDS, "language": [*WORDS]}
    style = {name: values[number % len(values)] for name, values in choices.items()}
    return {**style, "quirks": [QUIRKS[number % len(QUIRKS)]]}


def failure_of(report, kind):
    return next(check.failure for check in report._evidence.checks if check.kind == kind)


@pytest.mark.parametrize("number", range(len(BOARDS) + 4))
def test_a_right_program_passes_with_no_hints(number):
    report = check_style(**mixed_style(number))
    assert report.passed, report
    assert outcomes(report, "passed") >= ALWAYS_CHECKED


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_found_in_its_shortest_game(fault):
    kind, words, length = FAULTS[fault]
    report = check_style(fault=fault)
    assert report.verdict == "wrong"
    failure = failure_of(report, kind)
    assert words in failure.hint
    assert len(failure.arguments) == length


@pytest.mark.parametrize(
    "fault",
    [
        "plays on",
        "silent draw",
        "silent win",
        "first always wins",
        "draw comes first",
        "overwrites",
    ],
)
def test_faults_are_found_in_an_unknown_language_behind_a_replay_question(fault):
    report = check_style(fault=fault, language="finnish", end="asks", keys="apart", setup="names")
    assert outcomes(report, "failed") == {FAULTS[fault][0]}


def test_a_name_that_is_the_other_players_mark_is_no_wrong_winner():
    report = check_style(quirks=["calls O player X"], language="finnish")
    assert report.passed, report


def test_a_win_given_with_one_cell_left_is_an_early_end_and_no_wrong_winner():
    failed = outcomes(check_style(fault="O wins with a cell left"), "failed")
    assert ("no_early_end" in failed, "right_winner" in failed) == (True, False)


def test_text_is_also_typed_in_the_shape_of_a_move():
    report = check_style(keys="r c", fault="crashes on two words")
    assert failure_of(report, "not_a_move").arguments == ["z z"]


def test_a_menu_is_not_taken_for_a_board():
    assert "Could not get through the set-up" in str(check_style(setup="start password"))


def test_a_pause_in_another_language_is_answered_with_enter():
    assert dict(check_style(setup="dice")._evidence.facts)["set-up"] == "Enter"


@pytest.mark.parametrize(
    ("style", "setup"),
    [
        ({"setup": "menu sizes", "keys": "a1", "quirks": ["one prompt"]}, "2, 1"),
        ({"setup": "sides names"}, "3 3, Ada, Bob"),
    ],
)
def test_other_ways_to_ask_for_a_size(style, setup):
    report = check_style(**style)
    assert dict(report._evidence.facts)["set-up"] == setup
    assert outcomes(report, "passed") >= {*ALWAYS_CHECKED, "4x4", "5x5"}


def test_a_start_command_that_no_prompt_shows():
    assert check_style(setup="command", keys="r c").passed


@pytest.mark.parametrize(("fault", "outcome"), [("", "passed"), ("wrong winner", "failed")])
def test_a_name_is_found_with_no_space_before_it(fault, outcome):
    assert "right_winner" in outcomes(check_style(quirks=["forgets spaces"], fault=fault), outcome)


def test_typing_a_failure_again_shows_it():
    style = {"fault": "wrong winner", "setup": "names", "keys": "r,c"}
    failure = check_style(**style).failure
    with ThreadProgram(style).start(failure.arguments) as dialogue:
        assert dialogue.screen.text.endswith("Bob (O) wins!\n")
        assert dialogue.screen.text.count("X") == 3
    assert "Bob (O) wins!" in str(failure)


def test_it_says_what_it_learned():
    facts = dict(
        check_style(keys="keypad", setup="menu names", quirks=["offers undo"])._evidence.facts
    )
    assert facts["set-up"] == "2, Ada, Bob, n"
    assert facts["moves"] == "7 is top left, 9 top right and 3 bottom right"
    assert facts["answers"].startswith('n to "undo')
    assert facts["board"] == "3x3, drawn on 3 lines with X and O"
    assert "can be beaten" in facts["computer"]


@pytest.mark.parametrize(
    ("style", "failed"),
    [
        ({}, set()),
        ({"run": 3}, set()),
        ({"fault": "only 3x3 lines"}, {"4x4", "5x5", "three_players"}),
        ({"fault": "third player never wins"}, {"three_players"}),
    ],
)
def test_the_follow_ups(style, failed):
    report = check_style(setup="size players names marks", keys="r c", **style)
    assert outcomes(report, "failed") == failed
    assert outcomes(report, "not checked") == {"undo", "second_game"}


@pytest.mark.parametrize("keys", ["1-9", "r c"])
@pytest.mark.parametrize(
    ("fault", "failed"), [("", set()), ("third player never wins", {"three_players"})]
)
def test_a_board_that_grows_with_the_players(keys, fault, failed):
    report = check_style(setup="players", keys=keys, quirks=["grows with its players"], fault=fault)
    assert outcomes(report, "failed") == failed
    assert "4x4, 3 players" in str(report)


@pytest.mark.parametrize("setup", ["size-or-3", "size-by-size"])
@pytest.mark.parametrize(("fault", "outcome"), [("", "passed"), ("only 3x3 lines", "failed")])
def test_a_size_is_asked_for_in_unknown_words(setup, fault, outcome):
    report = check_style(setup=setup, language="finnish", fault=fault)
    assert (report.checks["wins"], report.checks["5x5"]) == ("passed", outcome)


def test_a_name_is_not_taken_for_a_size():
    report = check_style(setup="names", language="finnish")
    assert "4x4: it does not ask for a size" in str(report)


@pytest.mark.parametrize(("quirks", "name"), [([], "Cy"), (["spells numbers"], "X")])
def test_a_guess_that_names_the_second_player_convicts_nobody(quirks, name):
    report = check_style(setup="size-or-3 names", language="finnish", keys="0-8", quirks=quirks)
    assert dict(report._evidence.facts)["set-up"] == f"Ada, Bob, {name}"
    assert report.passed, report
    assert report.checks["4x4"] == "passed"


def test_a_question_for_the_run_is_not_taken_for_a_move():
    assert check_style(setup="players size run", keys="a1").checks["5x5"] == "passed"


@pytest.mark.parametrize("quirks", [[], ["undoes a round"]])
def test_a_right_undo_passes_in_every_follow_up(quirks):
    report = check_style(setup="size players", undo="u", run=3, quirks=quirks)
    assert report.passed, report
    assert outcomes(report, "not checked") == {"second_game"}


def test_an_undo_that_is_right_for_two_players_only():
    report = check_style(setup="size players", undo="u", fault="undo passes the turn on")
    assert outcomes(report, "failed") == {"three_players"}


def test_undo_on_a_board_where_few_games_are_drawn():
    assert check_style(size=6, run=3, undo="u").checks["undo"] == "passed"


def test_a_computer_behind_a_second_question_is_played():
    words = {"menu": "1 - Two players\n2 - Computer\n3 - Quit\nChoice: "}
    style = {"setup": "menu level", "words": words, "fault": "its computer moves twice"}
    assert outcomes(check_style(quirks=["lists people first"], **style), "failed") == {"taken_cell"}


@pytest.mark.parametrize(
    ("second_level", "failed"),
    [
        ({"computer": "perfect"}, set()),
        ({"size": 4}, set()),
        ({"quirks": ["names the loser"], "words": WORDS["portuguese"]}, set()),
        ({"fault": "its computer overwrites"}, {"taken_cell"}),
    ],
)
def test_a_computers_other_levels_are_played(second_level, failed):
    report = check_style(setup="menu level", keys="r c", second_level=second_level)
    assert outcomes(report, "failed") == failed


@pytest.mark.parametrize(
    ("fault", "outcome"), [("", "passed"), ("forgets the change of sides", "failed")]
)
def test_the_winner_of_a_second_game_in_which_the_players_change_sides(fault, outcome):
    style = {"setup": "names", "end": "asks", "words": {"win": "{name} wins!"}, "fault": fault}
    assert check_style(quirks=["changes sides"], **style).checks["second_game"] == outcome


def test_a_number_of_players_is_asked_for_in_unknown_words():
    style = {"setup": "players size", "language": "finnish", "fault": "third player never wins"}
    report = check_style(quirks=["needs room for everyone"], **style)
    assert dict(report._evidence.facts)["set-up"] == "2, 3"
    assert outcomes(report, "failed") == {"three_players"}


def test_a_map_of_keys_above_an_offer_of_undo_is_no_menu():
    assert side_answer("- - -   (4 5 6)\n- - -   (7 8 9)\nAda, kies een vak (u = undo): ") is None


def test_a_size_that_the_program_rounds_up_is_not_played_as_asked():
    report = check_style(setup="size", keys="r c", quirks=["has no even sizes"])
    assert report.passed, report
    assert (report.checks["4x4"], report.checks["5x5"]) == ("not checked", "passed")


@pytest.mark.parametrize("board", ["bars", "lists"])
@pytest.mark.parametrize("keys", ["1-9", "r c", "r c from 0"])
def test_a_larger_board_is_not_taken_for_3x3(keys, board):
    report = check_style(size=4, keys=keys, board=board)
    assert report.passed
    assert dict(report._evidence.facts)["board"].startswith("4x4")


@pytest.mark.parametrize(
    ("computer", "words"),
    [("perfect", "cannot be beaten"), ("first free", "can be beaten"), ("random", "moves vary")],
)
def test_a_computer_opponent(computer, words):
    report = check_style(computer=computer)
    assert report.passed, report
    assert words in dict(report._evidence.facts)["computer"]


def test_the_way_to_beat_the_computer_works():
    advice = dict(check_style(computer="first free")._evidence.facts)["computer"]
    keys = advice.split("type ")[1].split(", while")[0].split("; ")
    with ThreadProgram({"computer": "first free"}).start(keys) as dialogue:
        assert "(X) wins" in dialogue.screen.text


@pytest.mark.parametrize("board", ["unpadded", "tabs", "spaces"])
def test_boards_that_touch_do_not_mislead_it_about_a_computer(board):
    assert check_style(computer="random", board=board, quirks=["draws lots"]).verdict != "wrong"


@pytest.mark.parametrize("fault", ["overwrites", "taken costs the turn", "plays on", "wraps round"])
def test_faults_are_found_against_a_computer(fault):
    assert FAULTS[fault][0] in outcomes(check_style(computer="first free", fault=fault), "failed")


def test_keys_are_read_from_the_empty_board():
    assert check_style(keys="named", quirks=["shows the cells' names"]).passed


def test_unknown_keys_are_undriven_until_they_are_given():
    report = check_style(keys="named")
    assert (report.verdict, report.passed, report.score) == ("undriven", False, None)
    assert "--keys" in report.failure.hint
    assert "Your move:" in str(report)
    assert check_style(Hints(keys=parse_keys("/".join(CELL_NAMES))), keys="named").passed


def test_an_unknown_set_up_is_undriven_until_it_is_given():
    report = check_style(setup="password")
    assert (report.verdict, "--setup" in report.failure.hint) == ("undriven", True)
    assert check_style(Hints(setup=["sesame"]), setup="password").passed


def test_an_unknown_question_between_moves_is_undriven_until_it_is_answered():
    report = check_style(quirks=["wants a word"])
    assert (report.verdict, "--answer" in report.failure.hint) == ("undriven", True)
    assert check_style(Hints(answers={"MAGIC": "please"}), quirks=["wants a word"]).passed


def test_a_fault_that_does_not_come_back_is_not_confirmed():
    program = ThreadProgram({"fault": "crashes on text"})
    for typed, verdict in (("5", None), ("z", "undriven")):
        with program.start([typed]) as dialogue:
            found = failure("wins", Symptom.BREAKS, dialogue)
        check = confirm(program, "wins", [(found, lambda: None)], "")
        assert (check.outcome, check.failure and check.failure.verdict) == ("not checked", verdict)
    assert confirm(program, "wins", [(found, lambda: found)], "").outcome == "failed"


def test_the_games_finish_every_line_on_every_cell_for_each_player():
    spelled = "012 345 678 036 147 258 048 246"
    lines = [set(map(int, line)) for line in spelled.split()]
    finishes = {
        (number, game[-1], len(game) % 2)
        for game in all_games(Rules(3, 2, 3))
        for number, line in enumerate(lines)
        if len(game) < 7 and line <= set(game[-1::-2])
    }
    assert len(finishes) == 8 * 3 * 2
