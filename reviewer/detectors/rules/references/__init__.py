"""Words that point at something else."""
