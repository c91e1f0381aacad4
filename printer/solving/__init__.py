"""Proof, deduction, grading and explanation. Each is handed a genre's parts and names no genre."""
