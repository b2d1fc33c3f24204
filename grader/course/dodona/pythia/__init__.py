"""Dodona's two older Python judges, whose tests are `N.in` and `N.out` files."""
