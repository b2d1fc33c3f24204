"""What a turtle leaves on the canvas, and whether two canvases look the same."""
