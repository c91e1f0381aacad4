"""The shelves, selection, parallel generation, locks and ledgers."""
