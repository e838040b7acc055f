PYTHON ?= python3
ENGINES ?= postgres,spark
VENV := .venv
# mypy and dbt need different versions of one library, so the linters live apart.
LINT := .venv-lint

.PHONY: evaluate test test-engines bench lint clean

evaluate: $(VENV)/installed
	$(VENV)/bin/python -m socialcf_sql evaluate $(ARGS)

test: $(VENV)/installed-test
	$(VENV)/bin/python -m pytest -q -n auto --dist loadfile $(ARGS)

# It needs PostgreSQL's server programs and Java 17 or later, and starts both engines itself.
test-engines: $(VENV)/installed-test-engines
	SOCIALCF_ENGINES=$(ENGINES) $(VENV)/bin/python -m pytest -q tests/engines $(ARGS)

bench: $(VENV)/installed-bench
	$(VENV)/bin/python benchmarks/run.py $(ARGS)

lint: $(VENV)/installed-test $(VENV)/installed-postgres $(LINT)/installed
	$(LINT)/bin/ruff check
	$(LINT)/bin/ruff format --check
	$(LINT)/bin/mypy --python-executable $(VENV)/bin/python
	$(VENV)/bin/python .ci/render_sql.py $(LINT)/sql
	$(LINT)/bin/sqlfluff lint --config .sqlfluff --processes 0 $(LINT)/sql

clean:
	rm -rf $(VENV) $(LINT)

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --editable .
	touch $@

$(VENV)/installed-%: $(VENV)/installed
	$(VENV)/bin/python -m pip install --quiet --editable ".[$*]"
	touch $@

$(LINT)/installed:
	$(PYTHON) -m venv $(LINT)
	$(LINT)/bin/python -m pip install --quiet "mypy~=2.5.0" "ruff~=0.17.8" "sqlfluff~=4.5.0"
	touch $@
