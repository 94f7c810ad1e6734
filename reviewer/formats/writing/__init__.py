"""What the writers share: labels, columns, keys, and the place of each row in its source."""
