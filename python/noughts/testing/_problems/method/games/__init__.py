"""What the problems played move by move have in common: games, shrinking and hints."""
