# Four moves are accepted, which brings Ada back to the front. Undo then gives Di her turn again.
queue = ["Di", "Ada", "Bo", "Cy"]
