"""What a person handed in: reading it, unpacking it, and which files belong together."""
