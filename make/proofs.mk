# What tools/ writes and proves, and the long matches of the Quest engine.
.PHONY: book strategy strategy-proof puzzles
.PHONY: quest-matches quest-solve quest-certificates quest-check quest-attempt

book: $(ENGINES) ## Prove the Any4 opening book again and rewrite its two files (a quarter of an hour)
	$(BIN)/python -m tools.any4_book medium
	$(BIN)/python -m tools.any4_book expert

strategy: $(ENGINES) ## Work out the board's Any4 strategy again and rewrite its two files; it resumes if stopped
	$(BIN)/python -m tools.any4_strategy make $(ARGS)

strategy-proof: $(ENGINES) ## Walk every line of the board's Any4 strategy with the solver; it resumes if stopped
	$(BIN)/python -m tools.any4_strategy prove $(ARGS)

quest-matches: $(ENGINES) ## Play the host's Quest engine 100 games against each rival (15 minutes)
	$(BIN)/python -m bench.quest_matches host-expert two-turns --games 100
	$(BIN)/python -m bench.quest_matches host-expert board-expert --games 100

quest-solve: $(ENGINES) ## Prove that no rules of Quest have a quick win
	$(BIN)/python -m bench.quest_solve

quest-certificates: $(ENGINES) ## Prove Black's wins of Advanced again and rewrite their certificates; it resumes if stopped
	$(BIN)/python -m tools.quest_proofs certify $(ARGS)

quest-check: ## Check those certificates, with nothing but Python
	cd host/fourfold/engines/quest/certificates && $(PYTHON) check.py *.txt

quest-attempt: $(ENGINES) ## Search for a win under the other rules of Quest; it resumes if stopped
	$(BIN)/python -m tools.quest_proofs attempt $(ARGS)

puzzles: $(ENGINES) ## Find and prove the puzzles again, and rewrite their file
	$(BIN)/python -m tools.puzzles
