"""A module for each form of planned check. Its `first_failure` follows the plan."""
