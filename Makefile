# With ROS sourced, .venv builds against it. Otherwise it gets the pinned wheels of
# ROS 2: Kilted, or Jazzy with `make ROS_WHEELS=jazzy`.
VENV ?= .venv
export ROS_WHEELS ?= kilted

ifneq ($(and $(ROS_DISTRO),$(AMENT_PREFIX_PATH)),)
  FLAVOUR := sourced-$(ROS_DISTRO)
  ROS_PYTHONS := $(wildcard $(addsuffix /lib/python3.*,$(subst :, ,$(AMENT_PREFIX_PATH))))
  PYTHON ?= $(notdir $(lastword python3 $(ROS_PYTHONS)))
  VENV_OPTIONS := --system-site-packages
else
  FLAVOUR := wheels-$(ROS_WHEELS)
  PYTHON ?= python$(file < .python-version)
endif

# The wheels set their library path once per process tree; another venv's mark would stop that.
unexport _ROS_WHEELS_BOOTSTRAP_COMPLETE

BIN := $(VENV)/bin
CREATED := $(VENV)/.$(FLAVOUR)
INSTALLED := $(VENV)/.installed
BUILD_INPUTS := CMakeLists.txt package.xml pyproject.toml setup.py \
  $(shell find action cmake config game launch msg requirements scripts srv wheel_extras \
    -type f -not -name '*.pyc')

.PHONY: install demo test lint docs clean

install: $(INSTALLED)

demo: $(INSTALLED)
	$(BIN)/samp-se demo

# The tests start hundreds of processes, which would each compile us if bytecode is not kept.
test: lint
	$(BIN)/python -m compileall -q samp_se_autopilot
	PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 $(BIN)/python -m pytest -p xdist -n 3

lint: $(INSTALLED)
	$(BIN)/python -m ruff check
	$(BIN)/python -m ruff format --check
	$(BIN)/python -m mypy
	$(BIN)/lint-imports --no-logo

docs: $(INSTALLED)
	$(BIN)/python -m samp_se_autopilot.cli.reference > docs/reference.md

clean:
	rm -rf $(VENV) build *.egg-info

# Changing the kind of ROS, or the Python, starts the venv again, so that two are never mixed.
$(CREATED): .python-version
	@command -v $(PYTHON) >/dev/null || { echo "No $(PYTHON): see docs/installing.md"; exit 1; }
	$(PYTHON) -m venv --clear $(VENV_OPTIONS) $(VENV)
	touch $@

$(INSTALLED): $(CREATED) $(BUILD_INPUTS)
	@echo "Installing into $(VENV) ($(FLAVOUR)). This compiles the messages, and takes a minute or two."
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	touch $@
