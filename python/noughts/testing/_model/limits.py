"""What graded code may use. Read these through the module, so that tests can lower them."""

# A call is judged by processor time, so that a busy machine fails nobody.
CALL_CPU_SECONDS = 2.0
CALL_WALL_SECONDS = 8.0
# A bot may train, and a homework may fill a table, as its file loads. A library may be slow too.
LOADING_SECONDS = 60.0
MEMORY_MEGABYTES = 512
# Enough to visit every cell of a 100x100 board, and little enough to fit in the stack.
DEEPEST_RECURSION = 12_000
STACK_BYTES = 64 * 2**20
