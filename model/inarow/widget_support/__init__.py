"""What the things to click in a notebook share. Its files need the notebooks extra."""
