"""What is in a pack, a guide, a class set, a book and a cover."""
