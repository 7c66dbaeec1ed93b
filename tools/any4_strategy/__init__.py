"""Works out the board's Any4 strategy, and proves it: `make strategy`, `make strategy-proof`."""
