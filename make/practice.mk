.PHONY: puzzles

puzzles: $(VENV) ## Find and prove the puzzles again, and rewrite their file
	$(BIN)/python -m tools.puzzles
