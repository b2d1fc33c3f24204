"""What WebAssembly and the pages need, fetched by package name into the user's cache, once.

Deno and pip do the fetching, each from the registry that it is set up for.
"""
