# X fills three of row 0 while O fills three of column 3. Each rule sees only one of the two lines.
two_winners = [(0, 0), (1, 3), (0, 1), (2, 3), (0, 2), (3, 3)]
