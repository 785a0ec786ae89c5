"""The course: the notebooks that `noughts lessons` writes, and what they import.

That is their layout, their charts, the checks on their exercises, and `whiteboard`, the whole
object design in plain Python. These serve the notebooks of the same version, and may change.
"""
