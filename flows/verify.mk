# The evidence of docs/verification.md. Each quick form is also part of `make test`.

# Runs the tests whose names match $2, at $1 times their quick size, with the options $3, and shows what they measure.
evidence = VERITE_TEST_SCALE=$1 cargo test --locked $3 --test system -- --nocapture --test-threads=1 $2

.PHONY: lockstep lockstep-long netlist netlist-long coverage mutation mutation-long divide \
	reference reference-long raster raster-long verify-long

lockstep: tools ## Run rust-hdl, Verilator and Icarus side by side, against the model
	$(call evidence,1,verification::lockstep)

lockstep-long: lockstep ## The same, and then 100 million fragments on Verilator
	$(call evidence,100,verification::lockstep::verilator)

netlist: tools ## Run Yosys's word-level netlist beside rust-hdl
	$(call evidence,1,verification::netlist)

netlist-long: tools ## The same on more programs, and for its ECP5 netlist
	$(call evidence,3,verification::netlist)
	$(call evidence,1,verification::netlist --ignored)

coverage: tools ## Measure Verilator's line coverage of the export
	$(call evidence,1,verification::coverage)

mutation: tools ## Break the export in many ways, and see each caught
	$(call evidence,1,verification::mutation)

mutation-long: tools ## The same with every fault in every configuration
	$(call evidence,4,verification::mutation)

divide: ## Hold the perspective divide to its bound for every reciprocal input
	$(call evidence,1,verification::divide model::the_divide)

reference: tools ## Hold setup to exact arithmetic and to Mesa's llvmpipe
	$(call evidence,1,drawing::)

reference-long: tools ## The same with 100 times the triangles
	$(call evidence,100,drawing::,--release)

raster: tools ## Hold setup in hardware to the model, and see its mutants caught
	$(call evidence,1,raster::)

raster-long: raster ## The same on 10 million primitives, and in Icarus on 5,000
	$(call evidence,500,raster::lockstep::setup_gives_the_models_commands_in_rust_hdl,--release)
	$(call evidence,10,raster::lockstep::setup_gives_the_models_commands_in_all,--release)
	$(call evidence,10,raster::lockstep::the_whole_design_draws raster::lists,--release)

verify-long: raster-long lockstep-long netlist-long coverage mutation-long divide reference-long ## Every long form
