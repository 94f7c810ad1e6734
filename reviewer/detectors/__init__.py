"""What finds ambiguity. Each detector is one package behind the interface in `detector.py`."""
