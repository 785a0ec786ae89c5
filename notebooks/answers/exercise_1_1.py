# (1, 2), (3, 0) and (0, 3) are on the anti-diagonal, because row + col == 3.
prediction = {
    "rows": [0, 0, 0, 1],
    "cols": [2, -1, 1, -1],
    "diagonal": 0,
    "anti_diagonal": 1,
}
