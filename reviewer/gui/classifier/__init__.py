"""Learning from triage, and the classifier, in the window."""
