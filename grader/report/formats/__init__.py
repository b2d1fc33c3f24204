"""What `grader check --format` prints for other programs. Each has `render(results, language)`."""
