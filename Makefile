# Each target first installs what it needs into .venv.
PYTHON ?= python3
# The public recordings, in train/ and validation/; docs/model-card.md says where from.
DATA ?= $(HOR_CLASSIFIER_DATA)
BIN := .venv/bin
# The build tools stay in .venv, so that only what has changed is ever compiled again.
INSTALL_TOOLS := $(BIN)/pip install -q --upgrade Cython setuptools wheel
INSTALL := $(BIN)/pip install -q --no-build-isolation -e

export ROS_AUTOMATIC_DISCOVERY_RANGE := LOCALHOST
# Set by the ROS wheels of one environment, it would stop those of .venv from loading.
unexport _ROS_WHEELS_BOOTSTRAP_COMPLETE

.PHONY: build demo test test-checked lint browser picture models bench accuracy

# Importing the package fails where the compiled loops are missing or out of date.
build: .venv/installed
	@$(BIN)/python -c 'import hor_classifier.arrays' 2>/dev/null \
		|| { echo "Compiling the loops."; $(BIN)/python setup.py -q build_ext --inplace; }

demo: build
	@$(BIN)/hor-classifier demo $(if $(BAG),"$$BAG") $(if $(SCAN_TOPIC),--scan-topic "$$SCAN_TOPIC")

test: lint browser build test-checked
	$(BIN)/python -m pytest

# The property-based tests again, on a build that checks every index.
test-checked: .venv/installed-dev
	HOR_CLASSIFIER_CHECKED=1 CFLAGS=-O0 $(BIN)/python setup.py -q build \
		--build-base build/checked --build-lib build/checked/lib
	HOR_CLASSIFIER_CHECKED=1 PYTHONPATH="$(CURDIR)/build/checked/lib$${PYTHONPATH:+:$$PYTHONPATH}" \
		$(BIN)/pytest -m 'hypothesis or checked'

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

picture: .venv/installed-dev browser build
	$(BIN)/python docs/make_picture.py

models: build
	$(if $(DATA),,$(error Name the folder of the public recordings: make models DATA=FOLDER))
	$(BIN)/python training/build_models.py "$(DATA)/train"

bench: build
	$(BIN)/python benchmarks/run.py "$(DATA)"

accuracy: build
	$(BIN)/python benchmarks/accuracy.py "$(DATA)"

# A sourced ROS is used as it is, with the numpy that its messages were compiled against.
.venv/installed: setup.py test/ros-wheels.txt
	@echo "Installing into .venv and compiling, which takes some minutes the first time."
	@if $(PYTHON) -c 'import rclpy' 2>/dev/null; then \
		$(PYTHON) -m venv --system-site-packages .venv && $(INSTALL_TOOLS) && $(INSTALL) . \
			"numpy==$$($(PYTHON) -c 'import numpy; print(numpy.__version__)')"; \
	else \
		$(PYTHON) -m venv .venv && $(INSTALL_TOOLS) && $(INSTALL) . && { \
			$(BIN)/pip install -q -r test/ros-wheels.txt \
			|| echo "No ROS is sourced and its wheels did not install: going on without ROS."; }; \
	fi
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) '.[test,dev]'
	@touch $@
