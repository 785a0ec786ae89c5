"""Reports as HTML, from the templates beside this file."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from noughts._pictures.picture import image_tag
from noughts._text import printable
from noughts.testing._model.report import Report
from noughts.testing._model.result import Result, standing, usual_problem
from noughts.testing._render import text
from noughts.testing._render.gradebook import figure, summary_of, table_of
from noughts.testing._render.own import sealed

TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    finalize=lambda value: value if hasattr(value, "__html__") else printable(str(value)),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    text=text, image_tag=image_tag, standing=standing, figure=figure, every_failure=False
)


def report_html(report: Report) -> str:
    return TEMPLATES.get_template("report.html").render(report=report)


def page(template: str, **values: object) -> str:
    """Write a whole page, which a later run may replace unless it has been edited."""
    return sealed(TEMPLATES.get_template(template).render(values))


def as_page(results: Sequence[Result], *, ungraded: int = 0) -> str:
    """Write a table of the submissions above all of their reports."""
    return page(
        "class.html",
        ungraded=ungraded,
        results=results,
        problem=usual_problem(results),
        summary=summary_of(results),
        rows=table_of(results),
    )


def feedback_page(result: Result) -> str:
    """Write a page for one student, from nothing but their own result."""
    return page("feedback.html", result=result)
