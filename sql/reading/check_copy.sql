-- One row: whether read_csv took every line, and whether every cast lost nothing.
-- An integer lost nothing if it has as many digits as its cell had characters.
select
    (select count(*) = 0 from {{ relation }}_rejects) as is_complete,
    {% for field in casts %}
    not exists (
        {% if field == table.time %}
        select 1 from {{ relation }} where _scf_has_time and {{ field }} is null
        {% else %}
        select 1
        from {{ relation }}
        where _scf_length_{{ field }} is not null
        group by _scf_length_{{ field }}
        having
            count({{ field }}) < count(*)
            or min({{ field }}) < 0
            or strlen(min({{ field }})::text) <> _scf_length_{{ field }}
        {% endif %}
    ) and
    {% endfor %}
    true as fits
