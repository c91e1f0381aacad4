"""What a vendor takes: preflight of a finished PDF, inks, and the proof report."""
