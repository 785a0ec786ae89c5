"""Gets solutions out of files as people save them, and grades them in a process of their own."""
