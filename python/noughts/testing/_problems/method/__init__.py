"""The problems that call one method of a class: their games, the judge, and complexity."""
