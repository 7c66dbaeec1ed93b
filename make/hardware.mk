# The hardware kit. Its CAD tools are large, so they have an environment of their own.
HARDWARE_BUILD := hardware/build
HARDWARE_VENV := .tools/hardware
HARDWARE_TOOLS := $(HARDWARE_VENV)/.installed
HARDWARE_PATH := hardware:host:firmware/lib
HARDWARE_PYTHON := PYTHONPATH=$(HARDWARE_PATH) $(HARDWARE_VENV)/bin/python

.PHONY: hardware printed field-study slicer hardware-types hardware-lock

hardware: printed field-study hardware-types circuit ## Build and check the whole kit, and renew its files and pictures
	$(HARDWARE_PYTHON) -m kit.publish $(HARDWARE_BUILD)
	$(HARDWARE_PYTHON) -m kit.bundle $(HARDWARE_BUILD)

printed: $(HARDWARE_TOOLS) slicer ## Build, check and slice the printed parts alone
	rm -rf $(HARDWARE_BUILD)/printed $(HARDWARE_BUILD)/fourfold-kit.zip
	$(HARDWARE_PYTHON) -m kit.printed $(HARDWARE_BUILD)/printed
	$(HARDWARE_PYTHON) -m pytest -q --noconftest tests/hardware/printed_faults.py

field-study: $(HARDWARE_TOOLS) ## Simulate 100,000 placements against the firmware's thresholds
	$(HARDWARE_PYTHON) -m kit.study $(HARDWARE_BUILD)/study $(ARGS)

hardware-types: $(HARDWARE_TOOLS)
	$(HARDWARE_VENV)/bin/mypy --config-file hardware/mypy.ini

slicer:
	@command -v prusa-slicer >/dev/null || { $(CIRCUIT_ROOT) apt-get update && \
		$(CIRCUIT_ROOT) apt-get install -y --no-install-recommends prusa-slicer; }

hardware-lock: $(HARDWARE_TOOLS)
	$(HARDWARE_VENV)/bin/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		requirements/hardware.in -o requirements/hardware.txt

$(HARDWARE_TOOLS): requirements/hardware.txt
	test -x $(HARDWARE_VENV)/bin/python || $(PYTHON) -m venv $(HARDWARE_VENV)
	$(HARDWARE_VENV)/bin/python -m pip install -q --no-compile -r requirements/hardware.txt
	touch $@
