"""What every host puts around a session: a guard that names attempts, and a watchdog."""
