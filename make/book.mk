.PHONY: book strategy strategy-proof

book: $(VENV) ## prove the Any4 opening book again and rewrite its two files (a quarter of an hour)
	$(BIN)/python -m tools.any4_book medium
	$(BIN)/python -m tools.any4_book expert

strategy: $(ENGINES) ## Work out the board's Any4 strategy again and rewrite its two files; it resumes if stopped
	$(BIN)/python -m tools.any4_strategy make $(ARGS)

strategy-proof: $(ENGINES) ## Walk every line of the board's Any4 strategy with the solver; it resumes if stopped
	$(BIN)/python -m tools.any4_strategy prove $(ARGS)
