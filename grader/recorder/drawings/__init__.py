"""What the recorder does for a reference that draws with a turtle."""

from grader.recorder.drawings.examples import dodonas_check, implied_examples, only_draws
from grader.recorder.drawings.inputs import colours_for, has_collapsed

__all__ = ["colours_for", "dodonas_check", "has_collapsed", "implied_examples", "only_draws"]
