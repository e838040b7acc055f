-- Removes one temporary table or view.
drop {{ kind }} if exists temp.{{ quote(name) }}
