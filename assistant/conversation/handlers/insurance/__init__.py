"""Talk of insurance. Eligibility comes before anything else."""
