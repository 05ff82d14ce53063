"""Many boards or games at once: arrays, files, logs of frames and contest input."""
