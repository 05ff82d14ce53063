"""The nearest valid board to one that is not, or the likeliest given a camera's doubts."""
