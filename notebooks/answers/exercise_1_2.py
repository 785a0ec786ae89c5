# A counter knows how many marks a line has had, but not where they went.
cheat = [(0, 0, 1), (0, 0, 1), (0, 0, 1)]
