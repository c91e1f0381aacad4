"""What a pack, guide, class set, book or cover says, as a tree of plain data. No points, no fonts."""
