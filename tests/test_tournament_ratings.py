"""Openings and ratings: what tells bots apart."""

import math
import random
from itertools import permutations

import pytest

from noughts import Game, solve
from noughts.cli import main
from noughts.testing import tournament
from noughts.testing._tournament.ratings import Meeting, rate

STEADY = {"first": lambda game: game.legal_moves()[0], "last": lambda game: game.legal_moves()[-1]}
LINES = [(at, 0, 0, 1) for at in range(3)] + [(0, at, 1, 0) for at in range(3)]
LINES += [(0, 0, 1, 1), (0, 2, 1, -1)]


def openings_of(result, moves):
    return [tuple(move[:2] for move in game.history[:moves]) for game in result.games]


def test_each_opening_is_played_from_both_seats_and_none_again_while_others_remain():
    result = tournament(Game(), STEADY, games=22, openings=1, time_limit=30)
    openings = openings_of(result, 1)
    assert openings[::2] == openings[1::2]
    assert len(set(openings[:18])) == 9
    assert [game.players[0].name for game in result.games[:2]] == ["first", "last"]


def test_nobody_can_win_at_once_after_an_opening():
    lines = [{(r + at * down, c + at * right) for at in range(3)} for r, c, down, right in LINES]
    result = tournament(Game(), STEADY, games=40, openings=5, time_limit=30, seed=1)
    for cells in openings_of(result, 5):
        for own in (set(cells[::2]), set(cells[1::2])):
            assert not any(len(line & own) == 2 == len(line & set(cells)) for line in lines)
    again = tournament(Game(), STEADY, games=40, openings=5, time_limit=30, seed=1)
    assert openings_of(again, 5) == openings_of(result, 5)


@pytest.mark.parametrize(("openings", "words"), [(9, "found no opening"), (-1, "at least 0")])
def test_impossible_openings_are_refused(openings, words):
    with pytest.raises(ValueError, match=words):
        tournament(Game(), STEADY, openings=openings)


def test_a_repeated_game_adds_no_certainty():
    few, many = (tournament(Game(), STEADY, games=games, time_limit=30) for games in (2, 100))
    assert many.ratings == few.ratings
    assert "only 2 of the 100 games between first and last differ: --openings" in str(many)
    assert "--openings" not in str(few)
    varied = tournament(Game(), STEADY, games=100, openings=2, time_limit=30, seed=0)
    assert varied.ratings["first"].error < few.ratings["first"].error / 4


def test_two_bots_are_rated_by_the_textbook_formula():
    ratings = rate("ab", {("a", "b"): Meeting(0.75, 10_000), ("b", "a"): Meeting(0.25, 10_000)})
    error = 1.96 * 400 / math.log(10) / math.sqrt(10_000 * 0.75 * 0.25)
    assert ratings["a"] == pytest.approx((400 * math.log10(3) / 2, error / 2), rel=1e-3)


def test_a_clean_sweep_is_finite():
    ratings = rate("ab", {("a", "b"): Meeting(1, 10**6), ("b", "a"): Meeting(0, 10**6)})
    assert 0 < ratings["a"].error < ratings["a"].elo == pytest.approx(-ratings["b"].elo)
    assert ratings["a"].elo < 2000


def test_the_intervals_hold_the_truth_95_times_in_100():
    chance, truth = random.Random(0), {"a": -250, "b": -50, "c": 50, "d": 250}
    held = 0
    for _ in range(250):
        meetings = {}
        for name, rival in permutations(truth, 2):
            odds = 1 / (1 + 10 ** ((truth[rival] - truth[name]) / 400))
            share = sum(chance.random() < odds for _ in range(20)) / 20
            meetings[name, rival], meetings[rival, name] = (
                Meeting(share, 20),
                Meeting(1 - share, 20),
            )
        ratings = rate(list(truth), meetings)
        assert sum(rating.elo for rating in ratings.values()) == pytest.approx(0, abs=1e-6)
        held += sum(abs(elo - truth[name]) <= error for name, (elo, error) in ratings.items())
    assert 930 <= held <= 975


def test_a_bot_whose_moves_are_the_engines_is_marked():
    bots = {"helped": lambda game: solve(game).move, "hard": "hard", "first": STEADY["first"]}
    lines = tournament(Game(), bots, games=2, time_limit=30).to_csv().splitlines()
    assert lines[0].endswith(",elo,elo_error,uses_engine")
    assert [line.split(",")[0] for line in lines if line.endswith(",yes")] == ["helped"]


@pytest.mark.browser
def test_the_page_steps_through_every_game(browser, tmp_path):
    bot = tmp_path / "<b>&amp;.py" if tmp_path.anchor == "/" else tmp_path / "&amp;.py"
    bot.write_text("def choose_move(game):\n    return 1, 1\n")
    path = tmp_path / "games.html"
    assert main(["match", "random", "easy", str(bot), "--time-limit=30", f"--html={path}"]) == 0
    with browser.new_page() as page:
        page.goto(path.as_uri())
        assert page.locator("#games option").count() == 30
        page.get_by_label("Move", exact=True).fill("2")
        page.get_by_label("Next move").click()
        assert page.locator("[role=grid] .noughts-piece").count() == 3
        page.get_by_title(f"{bot.stem} against easy").click()
        assert page.locator("#games option").count() == 10
        assert f"{bot.stem} forfeits" in page.get_by_role("status").inner_text()
