"""Measures how a right solution's time per move and space grow with n."""
