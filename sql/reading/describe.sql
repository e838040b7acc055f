-- One row for each column of a raw source, with its type.
describe {{ relation }}
