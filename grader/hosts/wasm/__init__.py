"""The worker in WebAssembly, for Deno and for a browser. `web/worker/` holds its interpreter."""

SLOWDOWN = 3.0
"""A second in WebAssembly counts as this part of one, so a program that is in time natively is."""
