# The export's Python tests, and the generated parts of its manual.

.PHONY: lint-python export-docs

lint: lint-python

lint-python: tools ## Check the format and style of the Python tests
	ruff format --check
	ruff check

export-docs: ## Refresh the diagrams and figures in docs/integration.md from the design
	VERITE_REFRESH_DOCS=1 cargo test --locked --test system export::page::the_integration_page
