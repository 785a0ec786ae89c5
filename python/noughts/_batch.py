"""The parts of `Batch` that are naturally Python: reading arguments, and drawing noise.

A `Batch` has loaded NumPy before it calls any of these.
"""

from __future__ import annotations

import operator
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from noughts._arguments import native_seed, wrong_type
from noughts._text import shown

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# AlphaZero's Dirichlet α is about this, divided by the number of legal moves.
_CONCENTRATION = 10


def as_actions(actions: Any) -> NDArray[np.int64] | tuple[int, int]:
    """`actions` as a flat int64 array, or the index and value of one that is too large."""
    import numpy as np

    given = _plain(actions, "actions")
    is_list = isinstance(actions, list | tuple)
    if given.dtype.kind in "fO" and is_list and all(isinstance(a, Integral) for a in actions):
        # NumPy has no integer type for some mixtures of integers.
        given = np.array([int(action) for action in actions], object)
    elif given.dtype.kind not in "iu" and given.size:
        raise TypeError(f"actions must be integers, not {given.dtype}")
    if given.ndim != 1:
        wanted = "a flat list with one for each game"
        raise ValueError(f"actions must be {wanted}, not of shape {given.shape}")
    if not np.can_cast(given.dtype, np.int64):
        for index, action in enumerate(given.tolist()):
            if not -(2**63) <= action < 2**63:
                return index, action
    return given.astype(np.int64)


def as_estimates(answer: object, size: int, actions: int) -> tuple[NDArray[np.float64], ...]:
    """What `evaluate` returned, as float64 priors `(size, actions)` and values `(size,)`."""
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise wrong_type("what evaluate returns", "(priors, values)", answer)
    priors, values = _numbers(answer[0], "priors"), _numbers(answer[1], "values")
    if priors.shape != (size, actions):
        raise ValueError(f"evaluate's priors must have shape {size, actions}, not {priors.shape}")
    # A network's last layer leaves a column.
    if values.shape not in ((size,), (size, 1)):
        raise ValueError(f"evaluate's values must have shape {(size,)}, not {values.shape}")
    return priors, values.reshape(size)


def check_index(index: Any, size: int) -> int:
    """The place of a game, which may be counted from the end."""
    try:
        number = operator.index(index)
    except TypeError:
        raise wrong_type("a batch's index", "an integer", index) from None
    if not -size <= number < size:
        raise IndexError(f"a batch of {size} has no game at index {shown(number)}")
    return number % size


def check_number(name: str, number: Any, most: float) -> float:
    """An option that goes from 0 to `most`."""
    if not isinstance(number, Real):
        raise wrong_type(name, "a number", number)
    if not (number <= most and not number < 0):
        raise ValueError(f"{name} must be from 0 to {most:.0f}, not {shown(number)}")
    return float(number)


def root_noise(masks: NDArray[np.int8], seed: int | None) -> NDArray[np.float64]:
    """Weights that give a draw from a Dirichlet distribution, once each row sums to 1."""
    import numpy as np

    alpha = _CONCENTRATION / masks.sum(axis=1, keepdims=True)
    return np.random.default_rng(native_seed(seed)).standard_gamma(alpha * masks, masks.shape)


def _numbers(array: object, name: str) -> NDArray[np.float64]:
    given = _plain(array, f"evaluate's {name}")
    # "V" is how NumPy sees the bfloat16 of other libraries.
    if given.dtype.kind not in "biufV":
        raise TypeError(f"evaluate's {name} must be real numbers, not {given.dtype}")
    return given.astype("float64", order="C")


def _plain(array: object, name: str) -> NDArray[Any]:
    import numpy as np

    if type(array) is np.ndarray:
        return array
    if np.ma.is_masked(array):
        raise ValueError(f"{name} must not have masked items: fill them first")
    try:
        return np.asarray(array)
    except ValueError as why:
        raise ValueError(f"{name} must form an array: {why}") from None
