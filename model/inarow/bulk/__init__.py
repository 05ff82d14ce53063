"""Many boards or games at once: arrays, files, contests and the census."""
