"""A book's paperwork: its manifest, its vendors' rules, its lock and its series' ledger."""
