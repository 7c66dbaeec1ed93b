"""The `fourfold` command: a module for each in `commands`, and what they share."""
