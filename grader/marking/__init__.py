"""`grader mark`: the server behind the page in `web/marking`.

The `desk` joins a folder's `pile` of work with its journal of marks. The page reads `views` of it
and asks for `edits`. `suggestions` starts on the near misses, `rubric` keeps the course's copy,
and `writing` has the grades written again.
"""
