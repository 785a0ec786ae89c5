"""Running code within limits: in a child process, on a terminal, or on a thread of ours."""
