"""Plain data: cases, checks, failures and reports, and the interface to a solution."""
