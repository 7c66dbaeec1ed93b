.PHONY: quest-matches quest-solve quest-certificates quest-check quest-attempt

quest-matches: $(VENV) ## Play the host's Quest engine 100 games against each rival (15 minutes)
	$(BIN)/python -m bench.quest_matches host-expert two-turns --games 100
	$(BIN)/python -m bench.quest_matches host-expert board-expert --games 100

quest-solve: $(VENV) ## Prove that no rules of Quest have a quick win
	$(BIN)/python -m bench.quest_solve

quest-certificates: $(ENGINES) ## Prove Black's wins of Advanced again and rewrite their certificates; it resumes if stopped
	$(BIN)/python -m tools.quest_proofs certify $(ARGS)

quest-check: ## Check those certificates, with nothing but Python
	cd host/fourfold/engines/quest/certificates && $(PYTHON) check.py *.txt

quest-attempt: $(ENGINES) ## Search for a win under the other rules of Quest; it resumes if stopped
	$(BIN)/python -m tools.quest_proofs attempt $(ARGS)
