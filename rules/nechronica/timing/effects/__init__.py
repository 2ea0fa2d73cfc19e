"""What maneuvers do. To add an effect, give it a class in `model/vocabulary.py` and a function in `handlers.py`."""
