"""Reports as text, HTML, JSON and CSV."""
