"""English as the rules need it: the spaCy parse, clauses, and the model files."""
