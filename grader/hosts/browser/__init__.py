"""Workers in a browser: a second interpreter in the judge's own thread, where nothing can wait.

`web/engine/inside/lives.ts` stands between `host.py` and `inside.py`.
"""
