"""A tournament as one page: the table, who beat whom, and every game to step through."""

from noughts._pictures.wording import describe_rule, describe_standing
from noughts._view.embedding import replay_record, script, style_sheet
from noughts.testing._render.gradebook import figure
from noughts.testing._render.html import page
from noughts.testing._tournament.standings import Standings


def as_page(result: Standings, *, was_stopped: bool = False) -> str:
    forfeits = {each.game: f"{each.name} forfeits: {each.reason}" for each in result.forfeits}
    games = [
        replay_record(game)
        | {
            "players": [player.name for player in game.players],
            "result": forfeits.get(number) or describe_standing(game),
        }
        for number, game in enumerate(result.games)
    ]
    scores = {
        pair: (figure(sum(points)), figure(len(points) - sum(points)), sum(points) / len(points))
        for pair, points in result._points_between().items()
    }
    return page(
        "tournament.html",
        was_stopped=was_stopped,
        rule=describe_rule(result.games[0]),
        table=result._repr_html_(),
        names=[row.name for row in result.rows],
        scores=scores,
        games=games,
        replay_script=script("_replay.js"),
        replay_style=style_sheet(),
    )
