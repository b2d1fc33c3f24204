"""`grader site`: a handout as a folder of static files. The page's own code is in `web/`."""
