"""The worker in WebAssembly, for Deno and for a browser. `web/worker/` holds its interpreter."""

SLOWDOWN = 8.0
"""So many seconds in WebAssembly count as one. Programs take three to seven times as long there."""
