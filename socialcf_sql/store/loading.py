"""Adding files and frames to the loaded tables."""

from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import UserError
from socialcf_sql.inputs import INPUTS, InputTable
from socialcf_sql.store.catalog import Input, Inputs, register, stored_inputs


def refuse_in_place(engine: Engine, names: list[str]) -> None:
    for name, stored in stored_inputs(engine).items():
        if name in names and stored.read_in_place:
            raise UserError(
                f"The {name} are read in place from {stored.read_in_place}, so they cannot be loaded. "
                "Add the rows to that table, or load into another --schema."
            )


def load(engine: Engine, staged: Inputs, replace: bool) -> list[dict[str, object]]:
    """Runs inside the caller's transaction. Returns each table's counts."""
    stored = stored_inputs(engine)
    counts: list[dict[str, object]] = []
    for name, given in staged.items():
        engine.listener.progress(f"Loading {name}", len(counts), len(staged))
        loaded = engine.own(f"loaded_{name}")
        if replace:
            for relation in loaded_tables(engine, name).values():
                engine.delete(relation)
        before = engine.value("count_rows", loaded)
        if INPUTS[name].describes_one_id:
            _update_descriptions(engine, INPUTS[name], given)
        else:
            _add_pairs(engine, INPUTS[name], given, is_empty=not before)
        for column, relation in loaded_tables(engine, name).items():
            engine.prepare_for_lookups(relation, column)
        kept_fields = stored[name].fields if name in stored and not replace else ()
        register(engine, name, list(dict.fromkeys(kept_fields + given.fields)))
        after = engine.value("count_rows", loaded)
        counts.append({"table": name, "rows_added": after - before, "rows": after})
    return counts


def loaded_tables(engine: Engine, name: str) -> dict[str, str]:
    """The tables that hold an input's rows, by the id in whose order each is kept."""
    tables = {INPUTS[name].ids[0]: engine.own(f"loaded_{name}")}
    return tables | ({"friend_id": engine.own("loaded_friends_by_friend")} if name == "friends" else {})


def _add_pairs(engine: Engine, table: InputTable, given: Input, is_empty: bool) -> None:
    has_time = table.time in given.fields
    pairs = engine.sql("distinct_pairs", given.relation, table.ids, table.time if has_time else None)
    with engine.work_table("added", pairs) as added:
        for order, loaded in loaded_tables(engine, table.name).items():
            if has_time and not is_empty:
                engine.delete_where(loaded, engine.sql("has_earlier_pair", added, table.ids, table.time))
            new_pairs = engine.sql("new_pairs", None if is_empty else loaded, added, table, has_time, order)
            engine.append(loaded, new_pairs, f"load_{table.name}")


def _update_descriptions(engine: Engine, table: InputTable, given: Input) -> None:
    quote, loaded, [id_field] = engine.dialect.quote, engine.own(f"loaded_{table.name}"), table.ids
    known = {column.lower() for column in engine.column_types(loaded)}
    if further := [field for field in given.fields if field.lower() not in known]:
        for field in further:
            engine.run("add_text_column", loaded, quote(field))
        engine.replace_view(engine.own(table.name), engine.sql("select_from", loaded))
    columns = [column for column in engine.column_types(loaded) if column != id_field]
    staged = [column for column in columns if column.lower() in map(str.lower, given.fields)]
    select = engine.sql(
        "updated_descriptions",
        loaded,
        given.relation,
        id_field,
        [*map(quote, columns)],
        [*map(quote, staged)],
    )
    with engine.work_table("updated", select) as updated:
        engine.delete_where(loaded, engine.sql("is_described", updated, id_field))
        engine.append(loaded, engine.sql("select_from", updated), f"load_{table.name}")
