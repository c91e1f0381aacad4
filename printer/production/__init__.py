"""What every operation that makes files shares: from options and documents to bytes, and from there to disk."""
