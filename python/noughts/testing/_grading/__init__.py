"""From a submission to its reports, by way of a worker process; and a whole class."""
