"""What all disturbances share."""

import ast
from typing import Any

from grader.worker.hooks import PREFIX, hook_call

HOOK = f"{PREFIX}disturbed"


class Disturber(ast.NodeTransformer):
    family: str
    """Disturbers of one family rewrite the tree in the same way."""
    variants = 1

    def __init__(self, variant: int = 0) -> None:
        self.variant = variant
        self.sites = 0
        """How many places it has changed."""
        self.moves = 0
        """How many numbers it has moved."""

    def hook(self, *arguments: Any) -> Any:
        raise NotImplementedError

    def undisturbed(self, *arguments: Any) -> Any:
        """In place of `hook`, while another family has its turn."""
        return arguments[0]

    def _hooked(self, at: ast.AST, *arguments: ast.expr) -> ast.Call:
        self.sites += 1
        return hook_call("disturbed", at, ast.Constant(self.family), *arguments)
