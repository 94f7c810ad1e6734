"""Judges whole requirements. docs/classifier.md gives the method.

`reader` turns a text into a `Reading`, which is dear and is cached. `verdict` weighs a reading with what the rules
found, and a `Model` corrects that for one team. Only `reader`, `neighbours` and `training` need NumPy.
"""
