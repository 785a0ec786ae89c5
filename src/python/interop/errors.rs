//! The core's errors as Python exceptions.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};

use crate::Error;

create_exception!(
    noughts,
    IllegalMoveError,
    PyValueError,
    "A move that is not allowed, and has changed nothing. The more exact errors derive from it."
);
create_exception!(
    noughts,
    OutOfBoundsError,
    IllegalMoveError,
    "A cell off the board."
);
create_exception!(
    noughts,
    CellOccupiedError,
    IllegalMoveError,
    "A cell that is already taken."
);
create_exception!(
    noughts,
    ForbiddenMoveError,
    IllegalMoveError,
    "An empty cell that the game's placement refuses."
);
create_exception!(
    noughts,
    GameOverError,
    IllegalMoveError,
    "A move after the end of the game."
);
create_exception!(
    noughts,
    SearchLimitError,
    PyRuntimeError,
    "An exact search that ran out of time, or a board too large for one."
);

impl From<Error> for PyErr {
    #[cold]
    fn from(error: Error) -> Self {
        let message = error.to_string();
        exception(error, message)
    }
}

fn exception(error: Error, message: String) -> PyErr {
    match error {
        Error::OutOfBounds { .. } | Error::NoSuchAction { .. } => {
            OutOfBoundsError::new_err(message)
        }
        Error::CellOccupied { .. } => CellOccupiedError::new_err(message),
        Error::Forbidden(_) => ForbiddenMoveError::new_err(message),
        Error::GameOver(_) => GameOverError::new_err(message),
        Error::NoSuchPlayer(_) | Error::NothingToUndo | Error::NoGravity | Error::OutOfTurn(_) => {
            IllegalMoveError::new_err(message)
        }
        Error::InBatch(_, cause) => exception(*cause, message),
        Error::Unwinnable(_) | Error::Invalid(_) => PyValueError::new_err(message),
        Error::SearchLimit(_) => SearchLimitError::new_err(message),
        Error::External(cause) => match cause.downcast::<PyErr>() {
            Ok(original) => *original,
            Err(_) => PyRuntimeError::new_err(message),
        },
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::External(Box::new(error))
    }
}
