"""What a teacher marks from: the work in an output folder, its groups, and its near misses."""
