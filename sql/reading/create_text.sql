-- One row of a source as text, with the number of its line.
create or replace temporary table {{ relation }} (
    {% for field in fields %}{{ quote(field) }} text, {% endfor %}
    _scf_row bigint
)
