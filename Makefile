# Each target first installs what it needs into .venv.
PYTHON ?= python3
# The public recordings, in train/ and validation/; docs/model-card.md lists them.
DATA ?= ../shared/data
BIN := .venv/bin

export ROS_AUTOMATIC_DISCOVERY_RANGE := LOCALHOST
# Set by the ROS wheels of one environment, it would stop those of .venv from loading.
unexport _ROS_WHEELS_BOOTSTRAP_COMPLETE

.PHONY: demo test lint browser models bench accuracy

demo: .venv/installed
	@$(BIN)/hor-classifier demo $(if $(BAG),"$$BAG") $(if $(SCAN_TOPIC),--scan-topic "$$SCAN_TOPIC")

test: lint browser
	$(BIN)/python -m pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# For the report's tests, which skip a browser that is absent. Debian has no geckodriver.
browser: .venv/installed
	@command -v chromedriver >/dev/null && command -v firefox >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq \
			&& apt-get install -qq chromium chromium-driver firefox-esr >/dev/null; } \
		|| echo "Install Chromium, its driver and Firefox to test the report in them."
	@command -v geckodriver >/dev/null || [ -x $(BIN)/geckodriver ] \
		|| { micromamba create -qy -p "$(CURDIR)/.venv/gecko" -c conda-forge geckodriver \
			&& ln -sf ../gecko/bin/geckodriver $(BIN)/; } \
		|| echo "Install geckodriver to test the report in Firefox."

models: .venv/installed
	$(BIN)/python training/build_models.py "$(DATA)/train"

bench: .venv/installed
	$(BIN)/python benchmarks/run.py "$(DATA)"

accuracy: .venv/installed
	$(BIN)/python benchmarks/accuracy.py "$(DATA)"

# A sourced ROS is used as it is, with the numpy that its messages were compiled against.
.venv/installed: setup.py test/ros-wheels.txt
	@echo "Installing into .venv, which takes a minute the first time."
	@if $(PYTHON) -c 'import rclpy' 2>/dev/null; then \
		$(PYTHON) -m venv --system-site-packages .venv && $(BIN)/pip install -q -e . \
			"numpy==$$($(PYTHON) -c 'import numpy; print(numpy.__version__)')"; \
	else \
		$(PYTHON) -m venv .venv && $(BIN)/pip install -q -e . && { \
			$(BIN)/pip install -q -r test/ros-wheels.txt \
			|| echo "No ROS is sourced and its wheels did not install: going on without ROS."; }; \
	fi
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -e '.[test,dev]'
	@touch $@
