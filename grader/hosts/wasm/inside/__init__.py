"""What runs in WebAssembly itself."""
