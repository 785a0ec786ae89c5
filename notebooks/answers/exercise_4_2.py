# A fork: it threatens (2, 0) and (1, 1) at once, and O can block only one of them.
winning_move = (1, 0)
