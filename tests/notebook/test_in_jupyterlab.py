"""The pictures and widgets as a user meets them: in JupyterLab, with a mouse and a keyboard."""

import io

import nbformat
import pytest
from PIL import Image
from real_jupyterlab import (
    command,
    output_of,
    restart_kernel,
    run_cell,
    running_lab,
    save_and_reload,
    wait_for_splash,
)
from sample_games import COUNTER_MOVES, DIAGONAL_WIN, MARKUP, played

from noughts import VARIANTS
from variant_games import SAMPLES, cells, winner

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

SETUP = """from noughts import *
from noughts.notebook import *
class FirstFree(Player):
    def choose_move(self, game):
        return game.legal_moves()[0]
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory, browser):
    with running_lab(tmp_path_factory.mktemp("lab"), browser) as lab:
        yield lab


def cell(widget, row, col):
    return widget.locator(f'[data-row="{row}"][data-col="{col}"]')


def press(widget, name):
    widget.get_by_role("button", name=name).click()


def expect_headline(widget, text):
    expect(widget.get_by_role("status")).to_have_text(text)


def expect_cell(widget, row, col, facts):
    expect(cell(widget, row, col)).to_have_accessible_name(f"row {row}, column {col}: {facts}")


def advice_to_rerun(widget):
    return widget.get_by_text("run the cells above and then this one").filter(visible=True)


def test_a_game_against_the_computer(lab):
    cells = [
        SETUP + "game = Game(3, ['Ada', FirstFree('Bot', 'O')])\nplay(game)",
        "print(game.winner.name, [move[:2] for move in game.history])",
        "game.undo();",
    ]
    with lab.open(cells) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        widget = run_cell(page, 0)
        expect_headline(widget, "Ada (X) starts")
        cell(widget, 2, 2).click()
        expect_cell(widget, 0, 0, "O, last move")
        press(widget, "Undo")
        expect_headline(widget, "Ada (X) starts")

        cell(widget, 2, 0).dblclick()
        expect_cell(widget, 0, 0, "O, last move")
        # To JupyterLab "x" means cut the cell, so the widget must keep its keys to itself.
        for key in ["x", "ArrowRight", "Enter"]:
            page.keyboard.press(key)
        expect_cell(widget, 0, 1, "O, last move")
        press(widget, "Hint")
        expect_cell(widget, 2, 2, "empty, hint")
        cell(widget, 2, 2).click()
        expect_headline(widget, "Ada (X) wins")
        expect_cell(widget, 2, 0, "X, winning")
        expect(run_cell(page, 1)).to_contain_text("Ada [(2, 0), (0, 0), (2, 1), (0, 1), (2, 2)]")

        run_cell(page, 2)
        expect_headline(widget, "Ada (X) to move")
        press(widget, "New game")
        expect_cell(widget, 2, 0, "empty")
        assert all(url.startswith((lab.address, "blob:", "data:")) for url in requests)


def test_computers_errors_and_names(lab):
    broken = f"""class Broken(Player):
    def choose_move(self, game):
        raise RuntimeError({MARKUP!r})
play(Game(30, [Broken({MARKUP!r}, 'X'), 'Bo', 'Cy'], k=4))"""
    cells = [SETUP + "play(Game(2, [FirstFree('One', 'X'), FirstFree('Two', 'O')]))", broken]
    with lab.open(cells) as page:
        widget = run_cell(page, 0)
        press(widget, "Start")
        expect_headline(widget, "One (X) wins")

        widget = run_cell(page, 1)
        expect_headline(widget, f"{MARKUP} (X) starts")
        expect(widget.get_by_role("listitem")).to_have_text([MARKUP, "Bo", "Cy"])
        press(widget, "Start")
        expect(widget.get_by_role("alert")).to_contain_text(f"RuntimeError: {MARKUP}")
        expect(widget.locator(".noughts-panes img")).to_have_count(0)


def test_replay_and_explain(lab):
    cells = [
        SETUP + f"game = Game()\nfor cell in {DIAGONAL_WIN}: game.move(*cell)\nreplay(game)",
        f"explain(3, {COUNTER_MOVES})",
    ]
    with lab.open(cells) as page:
        widget = run_cell(page, 0)
        expect_headline(widget, "Player 1 (X) wins")
        widget.get_by_role("slider").press("ArrowLeft")
        expect_cell(widget, 2, 2, "empty")
        press(widget, "Previous move")
        expect_headline(widget, "Player 2 (O) to move")
        expect_cell(widget, 1, 1, "X, last move")

        widget = run_cell(page, 1)
        expect(widget).to_contain_text("All 8 counters start at 0")
        press(widget, "Next move")
        press(widget, "Next move")
        expect(widget.locator(".noughts-changed")).to_have_text(["rows[0]+1 → 0", "cols[1]0 → -1"])
        widget.get_by_role("slider").press("End")
        expect(widget).to_contain_text("diagonal reached +3, so player 1 wins.")
        picture = widget.get_by_role("img", name="Winning cells: (0, 0), (1, 1), (2, 2)")
        expect(picture).to_be_visible()


def test_every_variant_and_a_users_placement(lab):
    own = """class NextTo(PlacementStrategy):
    def allows(self, board, move, last):
        return last is None or abs(move.row - last.row) + abs(move.col - last.col) == 1
play(Game(4, placement=NextTo()))"""
    sources = [
        f"game = Game.variant({name!r}, ['Ada', 'Bo'])\n"
        f"for cell in {cells(SAMPLES[name].moves)[:-1]}: game.move(*cell)\nplay(game)"
        for name in VARIANTS
    ]
    with lab.open([SETUP + own, *sources, "replay(game)"]) as page:
        widget = run_cell(page, 0)
        cell(widget, 0, 0).click()
        expect(widget.locator(".noughts-clickable")).to_have_count(2)
        for row, col in [(0, 1), (1, 0)]:
            expect_cell(widget, row, col, "empty, open to play")

        for index, name in enumerate(VARIANTS, 1):
            widget, (row, col) = run_cell(page, index), cells(SAMPLES[name].moves)[-1]
            expect(widget.locator(".noughts-widget")).to_contain_text(SAMPLES[name].rule_says)
            cell(widget, 0 if name == "connect-four" else row, col).click()
            expect(widget.get_by_role("status")).to_contain_text(f"{winner(name)} (")
            line = widget.locator(".noughts-losing" if name == "misere" else ".noughts-winning")
            expect(line).to_have_count(len(cells(SAMPLES[name].line)))

        widget = run_cell(page, len(VARIANTS) + 1)
        expect(widget.locator(".noughts-claim[data-line=wins]")).to_have_count(3)
        widget.get_by_role("slider").press("Home")
        expect(widget.locator(".noughts-claim")).to_have_count(0)
        expect(widget.locator(".noughts-legal")).to_have_count(81)


def test_after_a_restart_each_widget_says_which_cells_to_run(lab):
    cells = [SETUP + "play(Game(3, ['Ada', 'Bo']))", f"explain(3, {COUNTER_MOVES})"]
    with lab.open(cells) as page:
        game, steps = run_cell(page, 0), run_cell(page, 1)
        cell(game, 1, 1).click()
        expect_headline(game, "Bo (O) to move")
        press(steps, "Next move")
        expect(steps).to_contain_text("move(0, 0, 1) returns 0")
        for widget in (game, steps):
            expect(advice_to_rerun(widget)).to_have_count(0)

        restart_kernel(page)
        cell(game, 0, 0).click()
        expect(advice_to_rerun(game)).to_contain_text("The kernel has restarted")
        expect(advice_to_rerun(game)).to_be_in_viewport()
        steps.get_by_role("slider").press("End")
        expect(advice_to_rerun(steps)).to_contain_text("The kernel has restarted")
        expect(advice_to_rerun(steps)).to_be_in_viewport()
        expect(steps.get_by_role("slider")).to_have_value("1")
        expect(steps).to_contain_text("move(0, 0, 1) returns 0")

        save_and_reload(page)
        expect(game.get_by_role("img", name="Bo (O) to move. X on (1, 1)")).to_be_visible()
        for widget in (game, steps):
            expect(advice_to_rerun(widget)).to_be_visible()
            expect(widget.get_by_text("model not found")).to_be_attached()
            expect(widget.get_by_text("model not found")).to_be_hidden()
        expect_headline(run_cell(page, 0), "Ada (X) starts")
        expect(advice_to_rerun(game)).to_have_count(0)


@pytest.mark.parametrize("is_half_run", [False, True])
def test_a_reload_keeps_a_widget_unless_saved_outputs_make_the_notebook_untrusted(lab, is_half_run):
    saved = nbformat.v4.new_output("display_data", {"text/html": "<b>From another machine</b>"})
    cells = [SETUP + "play(Game())", nbformat.v4.new_code_cell("1", outputs=[saved])]
    with lab.open(cells) as page:
        widget = run_cell(page, 0)
        if not is_half_run:
            run_cell(page, 1)
        expect_headline(widget, "Player 1 (X) starts")
        save_and_reload(page)
        if is_half_run:
            expect(advice_to_rerun(widget)).to_be_visible()
        else:
            cell(widget, 1, 1).click()
            expect_headline(widget, "Player 2 (O) to move")


def test_the_headline_and_the_buttons_fit_a_laptop_together(lab):
    names = ["ultimate", "gomoku", "connect-four", "qubic"]
    with lab.open([SETUP, *(f"play(Game.variant({name!r}))" for name in names)]) as page:
        page.set_viewport_size({"width": 1366, "height": 680})
        run_cell(page, 0)
        for index in range(1, len(names) + 1):
            widget = run_cell(page, index)
            widget.locator(".noughts-widget").evaluate("(card) => card.scrollIntoView()")
            expect(widget.get_by_role("status")).to_be_in_viewport(ratio=0.99)
            expect(widget.get_by_role("button", name="New game")).to_be_in_viewport(ratio=0.99)


STUDENTS_CODE = """from noughts import *
from noughts.notebook import *
class Forgetful(WinStrategy):
    def check_win(self, board, move):
        print("checking row", move.row)
        return {0: False, 1: False}[move.row]
class Stubborn(Player):
    def choose_move(self, game):
        return 0, 0
"""


def test_a_students_mistake_is_named_and_in_view_on_a_laptop(lab):
    cells = [
        STUDENTS_CODE,
        "play(Game(15, ['Ada', AiPlayer('Computer', 'O')], Forgetful()))",
        "play(Game(19, ['Ada', Stubborn('Bot', 'O')], k=5))",
    ]
    with lab.open(cells, height=650) as page:
        run_cell(page, 0)
        widget = run_cell(page, 1)
        cell(widget, 1, 7).click()
        error = widget.get_by_role("alert")
        for words in ["The rule Forgetful.check_win", "KeyError: ", "Cell In[1], line 6", "{0: Fa"]:
            expect(error).to_contain_text(words)
        expect(error).to_be_in_viewport(ratio=0.99)
        expect(widget.get_by_role("log")).to_contain_text("checking row 1")
        expect(widget.get_by_role("log")).to_be_in_viewport()

        widget = run_cell(page, 2)
        cell(widget, 0, 0).click()
        error = widget.get_by_role("alert")
        for words in ["Bot (O), Stubborn.choose_move", "already taken", "Cell In[1], line 8"]:
            expect(error).to_contain_text(words)
        expect(error).to_be_in_viewport(ratio=0.99)


def test_two_widgets_of_one_game_follow_each_other(lab):
    cells = [SETUP + "game = Game(3, ['Ada', FirstFree('Bot', 'O')])\nplay(game)", "play(game)"]
    with lab.open(cells) as page:
        first, second = run_cell(page, 0), run_cell(page, 1)
        for clicked, col in [(first, 0), (second, 1)]:
            cell(clicked, 2, col).click()
            for widget in (first, second):
                expect_cell(widget, 2, col, "X")
                expect_cell(widget, 0, col, "O, last move")


# Where version 8 has `_repr_mimebundle_`, version 7 displays a widget itself, as its `repr`.
AS_IN_IPYWIDGETS_7 = """import anywidget, ipywidgets
del anywidget.AnyWidget._repr_mimebundle_, ipywidgets.Widget._repr_mimebundle_
ipywidgets.Widget._ipython_display_ = lambda self: display({"text/plain": repr(self)}, raw=True)
"""


def test_with_ipywidgets_7_the_fallback_is_still_a_picture(lab):
    with lab.open([AS_IN_IPYWIDGETS_7 + SETUP + "play(Game())"]) as page:
        widget = run_cell(page, 0)
        expect(widget.get_by_alt_text("A board of 3 by 3. Player 1 (X) to move")).to_be_attached()
        expect_headline(widget, "Player 1 (X) starts")
        expect(widget).not_to_contain_text("object at")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_a_picture_follows_the_theme_in_an_untrusted_notebook(lab, theme):
    # JupyterLab removes the inline SVG only if it does not trust the notebook.
    html = played(DIAGONAL_WIN)._repr_html_() + "<svg></svg>"
    saved = nbformat.v4.new_output("display_data", {"text/html": html})
    cells = [nbformat.v4.new_code_cell("game", outputs=[saved])]
    with lab.open(cells, kernel=False) as page:
        command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        wait_for_splash(page)
        picture = output_of(page, 0).get_by_alt_text("Player 1 (X) wins")
        picture.evaluate("(image) => image.decode()")
        expect(output_of(page, 0).locator(".jp-RenderedHTML svg")).to_have_count(0)
        shot = Image.open(io.BytesIO(picture.screenshot())).convert("L")
        assert (shot.getpixel((6, shot.height // 2)) < 128) == (theme == "Dark")
