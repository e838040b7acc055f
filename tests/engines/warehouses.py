"""Each engine as a data team meets it: a connection, their own tables, and a way to run a script."""

import subprocess

import duckdb
import pyarrow
from servers import postgres_program

from socialcf_sql.dialects import DIALECTS
from socialcf_sql.templates import Renderer

# The shop as its owner has it. `order` is a keyword, and Spark allows a table no stranger name.
TABLES = {
    "interactions": "Shop.order",
    "likes": "Shop.select",
    "friends": "Shop.From",
    "demographics": "Shop.user",
    "items": "Shop.table",
}
COLUMNS = {
    "user_id": 'Who\'s "it"; --',
    "item_id": "Item :no \\q",
    "occurred_at": "When",
    "page_id": "page.`id`",
    "friend_id": "{{ friend }}",
    "gender": "gender",
    "age": "Âge %s",
    "location": "where",
    "title": "title",
}


class Warehouse:
    def __init__(self, name, connection, url=None):
        self.name, self.connection, self.url, self.dialect = name, connection, url, DIALECTS[name]

    def table(self, name):
        return self.dialect.relation(name.split("."))

    def query(self, sql):
        if self.name == "spark":
            return [tuple(row) for row in self.connection.sql(sql).collect()]
        result = self.connection.execute(sql)
        return result.fetchall() if result.description else []

    def create(self, name, frame, rename=True):
        names = COLUMNS if rename else {}
        rows = pyarrow.Table.from_pandas(frame).rename_columns([names.get(field, field) for field in frame])
        values = Renderer(self.dialect).call("literal_rows", [row.values() for row in rows.to_pylist()])
        columns = ", ".join(map(self.dialect.quote, rows.column_names))
        self.query(f"create table {self.table(name)} as select * from ({values}) as given ({columns})")

    def table_names(self):
        if self.name == "spark":
            return {row[1] for row in self.query("show tables in Shop")}
        listed = "select table_name from information_schema.tables where table_schema <> 'pg_catalog'"
        return {name for (name,) in self.query(listed)}

    def run_script(self, script):
        """Like a careless client, it goes on after an error. Returns the errors."""
        if self.name == "postgres":
            psql = [postgres_program("psql"), "-X", "-q", self.url]
            ran = subprocess.run(psql, input=script, capture_output=True, text=True, check=True)
            return [line for line in ran.stderr.splitlines() if "ERROR" in line]
        failures = []
        for statement in self._statements(script):
            try:
                self.query(statement)
            except Exception as error:
                failures.append(str(error)[:300])
        return failures

    def _statements(self, script):
        if self.name == "duckdb":
            return [statement.query for statement in duckdb.extract_statements(script)]
        return script.split(";\n")[:-1]
