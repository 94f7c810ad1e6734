"""Rates whole requirements. docs/classifier.md gives the method.

`reader` turns a text into a `Reading`, which is slow and is cached. `verdict` weighs a reading with what the rules
found, and a `ClassifierModel` corrects that for one team. `detector` puts these behind the common interface.
"""
