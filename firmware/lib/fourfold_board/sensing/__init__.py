"""From fields and tags to what lies on the table, and what hands did."""
