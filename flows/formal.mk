# Lint, synthesis and proofs of the exported Verilog: docs/formal.md. `make test` runs the quick forms.

.PHONY: translation portability formal debian-tools

EXPORT_TESTS := cargo test --locked --test system --

translation: tools ## Check the Verilog writer on each construct, against Icarus and Yosys
	$(EXPORT_TESTS) formal::translated formal::refused
	cargo test --locked --doc vetted

portability: tools ## Lint every configuration, and synthesise it for ECP5, Xilinx and Gowin
	$(EXPORT_TESTS) --include-ignored formal::text

formal: tools ## Prove every configuration, reach the covers, and see broken designs fail
	$(EXPORT_TESTS) --include-ignored formal::proofs

# Debian's tools alone come first on PATH, so that cargo stays the one it was.
debian-tools: ## Run the export's checks with Debian's tools; LONG=1 adds the long forms
	@test -x /usr/bin/verilator -a -x /usr/bin/iverilog -a -x /usr/bin/yosys || \
		{ echo "Run: apt-get install verilator iverilog yosys" >&2; exit 1; }
	mkdir -p build/debian
	ln -sf /usr/bin/{verilator,verilator_bin,iverilog,vvp,yosys,yosys-abc} build/debian
	PATH="$(CURDIR)/build/debian:$$PATH" $(EXPORT_TESTS) $(if $(LONG),--include-ignored) formal::
