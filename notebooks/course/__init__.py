"""What the lessons lean on: layout, charts, and the checks on the exercises."""
