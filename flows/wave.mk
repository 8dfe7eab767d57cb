# Waveforms in GTKWave.

PROGRAM ?= examples/perspective.tri

.PHONY: wave wave-screenshot

wave: ## Run PROGRAM with OPTIONS, and open its waveform in GTKWave
	@flows/install-tools.sh gtkwave:gtkwave
	@mkdir -p build/wave
	$(VERITE) run "$(PROGRAM)" $(OPTIONS) --wave build/wave/run.fst
	gtkwave build/wave/run.gtkw

wave-screenshot: ## Take the manual's picture of GTKWave again
	@flows/install-tools.sh gtkwave:gtkwave xvfb-run:xvfb xauth:xauth import:imagemagick
	@mkdir -p build/wave
	$(VERITE) run examples/perspective.tri --wave build/wave/floor.fst --force
	cd build/wave && xvfb-run -a -s '-screen 0 1800x1170x24' sh -c \
	    'gtkwave floor.gtkw & sleep 8; import -window root screen.png; kill $$!'
	convert build/wave/screen.png -gravity north -chop 0x52 -strip -colors 128 docs/images/gtkwave.png
