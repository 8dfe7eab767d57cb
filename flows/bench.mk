.PHONY: bench

bench: tools ## Print the benchmark's tables, and write them to build/bench; SETS names more triangle files
	cargo bench --quiet --bench performance -- $(if $(SETS),--set $(SETS))
