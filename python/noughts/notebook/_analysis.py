"""The map of perfect play."""

from dataclasses import replace

from noughts._arguments import wrong_type
from noughts._core import Game
from noughts._pictures.picture import Picture
from noughts._pictures.scene import Outcome
from noughts._pictures.subjects import game_scene
from noughts._players import Player
from noughts._search import Evaluation, analyze

_KEY = "Perfect play from each cell, counting both players' moves"


def show_analysis(game: Game, *, time_limit: float = 60.0) -> Picture:
    """A picture that marks each legal move as a win, draw or loss for the player to move.

    "win in 3" counts both players' moves, this one included. The errors are those of `analyze`.
    """
    game = check_game(game).copy()
    scene, mover = game_scene(game), game.current_player
    evaluations = analyze(game, time_limit=time_limit)
    outcomes = {cell: _outcome(evaluation, mover) for cell, evaluation in evaluations.items()}
    unseen = [
        f"{cell} {result}" for cell, result in outcomes.items() if not scene.window.shows(*cell)
    ]
    notes = (*scene.notes, _KEY, "Out of view: " + ", ".join(unseen) if unseen else "")
    return Picture(replace(scene, outcomes=outcomes, notes=notes))


def check_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise wrong_type("game", "a Game, such as Game(3)", game)
    return game


def _outcome(evaluation: Evaluation, mover: Player) -> Outcome:
    if evaluation.winner is None:
        return Outcome("draw", None)
    return Outcome("win" if evaluation.winner.piece == mover.piece else "loss", evaluation.plies)
