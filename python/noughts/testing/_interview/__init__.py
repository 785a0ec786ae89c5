"""`noughts interview`: the questions, the progress made, the model design and the debrief."""
