"""The worker in WebAssembly, for Deno and for a browser. `web/worker/` holds its interpreter."""

SLOWDOWN = 6.0
"""So many seconds in WebAssembly count as one. Programs take two to six times as long there."""
