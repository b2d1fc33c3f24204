"""Workers in WebAssembly under Deno: the sandbox for a machine whose kernel does not confine."""
