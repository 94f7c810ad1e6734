"""What the computer provides: folders, settings, shipped resources and safe file writes."""
