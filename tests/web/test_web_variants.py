"""Each variant from its preset to its end, and the controls that only some of them have."""

import pytest
from web_pages import (
    IN_BOTH_BROWSERS,
    TWO_HERE,
    button,
    cell,
    download,
    expect,
    expect_pieces,
    expect_status,
    open_cell,
    phone,
    play,
    start,
)

from noughts import VARIANTS
from variant_games import SAMPLES, cells, winner

pytestmark = pytest.mark.browser


def start_variant(page, title, *seats):
    preset = page.locator("#presets button", has=page.get_by_text(title, exact=True))
    preset.click()
    expect(page.locator("#presets [aria-pressed=true] span")).to_have_text(title)
    start(page, *(seats or TWO_HERE))
    page.locator("#board .noughts-open").first.wait_for()


def cells_with(page, look):
    places = "(all) => all.map(({ dataset }) => [+dataset.row, +dataset.col])"
    return sorted(map(tuple, page.locator(f"#board .noughts-{look}").evaluate_all(places)))


@pytest.mark.parametrize(
    ("engine", "name"),
    [*(("browser", name) for name in VARIANTS), ("firefox", "ultimate"), ("firefox", "qubic")],
)
def test_a_preset_is_played_to_its_end_and_again(visit, name):
    page, sample = visit(), SAMPLES[name]
    start_variant(page, sample.title)
    expect(page.locator("#rule")).to_contain_text(sample.rule_says)
    play([page], cells(sample.moves)[:-1])
    assert cells_with(page, "open") == sample.game(name, -1).legal_moves()
    play([page], cells(sample.moves)[-1:])
    expect_status(page, f"{winner(name)} wins")
    line, other = ("losing", "winning") if name == "misere" else ("winning", "losing")
    assert (cells_with(page, line), cells_with(page, other)) == (sorted(cells(sample.line)), [])
    expect(page.locator("#board .noughts-claim[data-line=wins]")).to_have_count(
        3 * (name == "ultimate")
    )
    expect(page.locator("#board .noughts-layer")).to_have_count(4 * (name == "qubic"))

    button(page, "Rematch").click()
    expect_status(page, "Bo's turn")
    _, saved = download(page, button(page, "Download"))
    assert saved.board == sample.game(name).board
    expect(page.locator("#rule")).to_contain_text(sample.rule_says)


@IN_BOTH_BROWSERS
def test_a_piece_drops_down_the_column_that_is_chosen(visit):
    page = visit()
    start_variant(page, "Connect Four")
    cell(page, 0, 3).hover()
    expect(cell(page, 5, 3).locator("svg")).to_have_css("opacity", "0.3")
    cell(page, 0, 3).click()
    expect(cell(page, 5, 3)).to_have_accessible_name("d6: X, last move")
    page.locator('#board [data-column="3"]').click()
    expect(cell(page, 4, 3)).to_have_accessible_name("d5: O, last move")
    for keys, landing in [
        ("ArrowLeft", (5, 2)),
        ("ArrowRight", (3, 3)),
        ("7", (5, 6)),
        ("a", (5, 0)),
    ]:
        page.locator("#board [tabindex='0']").press(keys)
        expect(cell(page, *landing)).to_be_focused()
        page.keyboard.press("Enter")
        expect(cell(page, *landing)).to_contain_class("noughts-last")
    play([page], [(2, 3), (1, 3), (0, 3)])
    expect(cell(page, 0, 3)).to_have_css("cursor", "auto")
    expect(cell(page, 0, 4)).to_have_css("cursor", "pointer")


def test_only_the_open_small_board_is_lit_and_takes_a_tap(visit):
    page = visit(**phone(390, 844))
    start_variant(page, "Ultimate")
    play([page], [(4, 3)])
    middle_left = [(row, col) for row in (3, 4, 5) for col in (0, 1, 2)]
    assert cells_with(page, "legal") == cells_with(page, "clickable") == middle_left
    for target in [cell(page, 0, 0)] * 2 + [open_cell(page, 4, 1)] * 2:
        target.tap()
    expect(cell(page, 4, 1)).to_have_accessible_name("b5: O, last move")
    expect_pieces(page, 2)


def test_a_cube_fits_a_phone_and_the_computer_answers(visit):
    page = visit(**phone())
    start_variant(page, "Qubic", ("Ada", "This browser"), ("", "Computer: easy"))
    expect(page.locator("#board .noughts-layer")).to_have_text([f"Layer {n}" for n in range(1, 5)])
    expect(page.locator("#board [role=grid]")).to_be_in_viewport(ratio=0.99)
    assert cell(page, 3, 15).bounding_box()["width"] > 24
    open_cell(page, 3, 15).click()
    expect_pieces(page, 2)
    page.get_by_role("link", name="New game").click()
    expect(page.locator("#resumable span")).to_have_text("Ada v Computer, 4×4×4")
    expect(page.locator("#resumable small")).to_contain_text(SAMPLES["qubic"].rule_says)


def test_rules_can_be_mixed_and_a_mix_that_makes_no_sense_is_explained(visit):
    page = visit()
    button(page, "Ultimate").click()
    page.get_by_label("Pieces drop").check()
    expect(page.get_by_text("cannot go with gravity")).to_be_visible()
    button(page, "Connect Four").click()
    for switch in ("A line loses", "Exactly k", "Edges join"):
        page.get_by_label(switch).check()
    button(page, "Add a player").click()
    expect(page.get_by_text("Misère needs 2 players")).to_be_visible()
    button(page, "Remove the last").click()
    expect(page.locator("#summary")).to_contain_text("Avoid: exactly 4")
    start(page)
    _, saved = download(page, button(page, "Download"))
    rule = saved.strategy
    assert (saved.misere, rule.exact, rule.wrap, saved.legal_moves()[0]) == (*[True] * 3, (5, 0))
