"""Where a worker runs. `interface` says what a host is, and `inside` is what all hosts share."""
