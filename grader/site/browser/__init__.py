"""What runs in a pupil's browser, beside the judge. `desk.py` answers the page's calls."""
