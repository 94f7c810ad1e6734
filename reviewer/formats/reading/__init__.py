"""What the readers share: blocks and anchored text, limits, archives, and the cues by which lines are told apart."""
