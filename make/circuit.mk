# The circuit boards. KiCad's `pcbnew` module is only on the system's Python.
KICAD_PYTHON ?= /usr/bin/python3
CIRCUIT_BUILD := hardware/build/circuit
CIRCUIT_TOOLS := kicad kicad-symbols kicad-footprints gerbv ngspice
CIRCUIT_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: circuit circuit-tools

circuit: circuit-tools ## Build and check the circuit boards, their supply, the power budget and the bill
	PYTHONPATH=$(HARDWARE_PATH) $(KICAD_PYTHON) -m kit.circuit $(CIRCUIT_BUILD)

# Without the recommended packages, which hold several gigabytes of 3D models.
circuit-tools:
	@dpkg-query -W -f '$${Status}\n' $(CIRCUIT_TOOLS) 2>/dev/null | grep -c ' installed$$' \
		| grep -qx $(words $(CIRCUIT_TOOLS)) || { \
		command -v apt-get >/dev/null || { echo "The circuit is built on Debian 12, with KiCad 6."; exit 1; }; \
		$(CIRCUIT_ROOT) apt-get update && \
		$(CIRCUIT_ROOT) apt-get install -y --no-install-recommends $(CIRCUIT_TOOLS); }
