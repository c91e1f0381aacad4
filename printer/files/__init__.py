"""Shipped data, and careful reading and writing of users' files."""
