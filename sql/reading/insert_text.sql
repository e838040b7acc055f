-- Adds a batch of rows that Python has split.
insert into {{ relation }} select * from {{ batch }}
