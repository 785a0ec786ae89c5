"""Reads `--points`."""

import math
from collections.abc import Sequence

from noughts._text import shown
from noughts.testing._model.marks import Scheme
from noughts.testing._model.session import Options
from noughts.testing._problems.problem import Problem


def read_scheme(flags: Sequence[str], options: Options, problems: Sequence[Problem]) -> Scheme:
    """Take the kinds of any one of `problems`, the first being the expected one."""
    limits = {"time": options.max_time, "space": options.max_space}
    maxima = {what: most for what, most in limits.items() if most}
    points = dict(map(_kind_and_points, flags))
    for what in limits:
        if points.get(what) and what not in maxima:
            raise ValueError(f"--points {what} needs --max-{what}, to say what earns them")
    kinds = points.keys() - limits.keys()
    if not any(kinds.issubset(problem.kinds_asked(options)) for problem in problems):
        name, known = problems[0].name, [*problems[0].kinds_asked(options), *maxima]
        unknown = shown(min(kinds.difference(known)))
        raise ValueError(f"--points: problem {name} has {', '.join(known)}, and not {unknown}")
    return Scheme(points, maxima)


def _kind_and_points(flag: str) -> tuple[str, float]:
    kind, _, number = flag.partition("=")
    try:
        points = float(number)
    except ValueError:
        points = math.nan
    if not 0 <= points <= 1e6:
        raise ValueError(f"--points takes KIND=N, as in draws=2.5, not {shown(flag)}")
    return "_".join(kind.lower().replace("-", " ").split()), points
