"""One function for each job. It takes paths, text or bytes, and returns an `Output`; saving is a separate step."""
