"""A report as plain text, safe for a terminal."""

from collections.abc import Iterable, Sequence

from noughts._pictures.scene import Mark, Scene, Window
from noughts._pictures.text import grid, legend
from noughts._text import printable
from noughts.testing._model.failure import Detail, Diagram, Failure
from noughts.testing._model.growth import Series, Unit
from noughts.testing._model.report import Report, spoken

_LABEL_WIDTH = 8
_SCALES = {"bytes": (1, ("B", "kB", "MB")), "seconds": (1e9, ("ns", "µs", "ms"))}


def report_text(report: Report) -> str:
    """Write the title, and the body under it."""
    return "\n".join([f"{printable(report.name)}: {report.verdict}", *body_lines(report)])


def body_lines(report: Report) -> list[str]:
    """Return the lines under the title, indented."""
    failures = map(failure_lines, failures_shown(report))
    paragraphs = filter(None, [checklist_lines(report), *failures, finding_lines(report)])
    lines = [line for paragraph in paragraphs for line in ["", *paragraph]][1:]
    return [f"  {printable(line)}".rstrip() for line in lines]


def failures_shown(report: Report, every: bool = False) -> list[Failure]:
    """Several kinds of case may shrink to the same failure, which is shown once."""
    shown = report.failures if every or report._evidence.is_checklist else report.failures[:1]
    return list({str(failure): failure for failure in shown}.values())


def kinds_failing(report: Report, failure: Failure) -> str:
    """Name the kinds of case that `failure` stands for."""
    checks = report._evidence.checks
    failed = (each for each in checks if each.outcome == "failed" and each.failure)
    return ", ".join(spoken(each.kind) for each in failed if str(each.failure) == str(failure))


def failure_lines(failure: Failure) -> list[str]:
    lines = [failure.headline]
    if failure.picture:
        lines += ["", *(f"  {line}" for line in _draw(failure.picture))]
    if failure.details:
        lines += ["", *detail_lines(failure.details)]
    return [printable(line).rstrip() for line in lines]


def detail_lines(details: Iterable[Detail | str]) -> list[str]:
    return [
        each if isinstance(each, str) else f"{each.label:<{_LABEL_WIDTH}}  {each.text}"
        for each in details
    ]


def checklist_lines(report: Report) -> list[str]:
    return [
        f"{check.outcome:<13}{spoken(check.kind)}" + (f": {check.remark}" if check.remark else "")
        for check in report._evidence.checks
        if report._evidence.is_checklist
    ]


def finding_lines(report: Report) -> list[str]:
    """Return the lines on everything but the checks and the failures."""
    evidence = report._evidence
    return [
        *detail_lines(evidence.facts),
        *measurement_lines("time", f"{report.time} per move", evidence.time),
        *measurement_lines("space", f"{report.space}", evidence.space),
        *detail_lines(Detail("note", note) for note in report.notes),
    ]


def measurement_lines(label: str, conclusion: str, series: Sequence[Series]) -> list[str]:
    """Set out a class of growth above the measurements behind it."""
    if not series:
        return []
    lines = detail_lines([Detail(label, conclusion)])
    for one in series:
        values = "  ".join(f"n={n}: {_amount(value, one.unit)}" for n, value in one.values.items())
        lines.append(f"  {one.label:<33}{values}")
    return lines


def _amount(value: float, unit: Unit) -> str:
    if unit == "count":
        return f"{value:,.0f}"
    scale, names = _SCALES[unit]
    value *= scale
    for name in names:
        text = f"{value:.3g} {name}"
        if value < 999.5:
            break
        value /= 1000
    return text


def _draw(picture: Diagram | Scene) -> list[str]:
    """Draw the board in text, with coordinates and a legend."""
    scene = scene_of(picture)
    key = [picture.key] if isinstance(picture, Diagram) else [*scene.notes]
    words = "; ".join(filter(None, [*key, *legend(scene)]))
    return [*grid(scene), *(["", words] if words else [])]


def scene_of(diagram: Diagram | Scene) -> Scene:
    """Return the board at the moment a solution went wrong, ready to be drawn."""
    if isinstance(diagram, Scene):
        return diagram
    marks = {
        (row, col): Mark(diagram.symbols[player - 1], player - 1)
        for row, col, player in diagram.moves
    }
    line = frozenset(diagram.line)
    line_key = "Filled: the winning line" if diagram.won else "Dashed: not a win"
    return Scene(
        Window.with_edges(diagram.deciding or (0, 0), (diagram.size, diagram.size)),
        marks,
        f"Deciding move: {diagram.deciding}" if diagram.deciding else "The position",
        last=diagram.deciding,
        last_name="the deciding move",
        winning=line if diagram.won else frozenset(),
        doubted=frozenset() if diagram.won else line,
        notes=(diagram.key, line_key if line else ""),
    )
