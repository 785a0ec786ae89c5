"""Source text as people save it: with prose around it, or pasted from a page."""
