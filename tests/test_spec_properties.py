"""Seeded property tests of the model-spec parser."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from socialcf_sql.errors import UserError
from socialcf_sql.specs import parse_spec

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)
SOURCES = ["likes", "friends", "demographics"]
METRICS = ["ip", "binip", "logip", "cos"]
OPTIONS = {
    "tau": st.integers(0, 10**6) | st.floats(0, 100),
    "order": st.sampled_from(["items", "users"]),
    "min_users": st.integers(1, 50),
    "max_users": st.integers(50, 10**6),
    "directed": st.booleans(),
}


@seeded
@given(
    sources=st.lists(st.sampled_from(SOURCES), min_size=1, unique=True),
    method=st.tuples(st.sampled_from(METRICS), st.sampled_from(METRICS)).map("-".join),
    options=st.fixed_dictionaries({}, optional=OPTIONS),
    comma=st.sampled_from([",", " , "]),
    case=st.sampled_from([str.lower, str.upper]),
)
def test_what_is_written_is_what_is_read(sources, method, options, comma, case):
    text = case(
        comma.join([f"{'+'.join(sources)}:{method}", *(f"{name}={value}" for name, value in options.items())])
    )
    spec = parse_spec(text)
    read = spec.options(SOURCES)
    assert (spec.text, sorted(read["sources"]), read["method"]) == (text, sorted(sources), method)
    assert {name: read[name] for name in options} == options


@seeded
@given(
    head=st.sampled_from(
        ["", "popular", "likes:", "all:neighbours,", "likes:binip-cos,", "likes:cos-cos,tau="]
    ),
    pieces=st.lists(
        st.sampled_from([*OPTIONS, *METRICS, *":,=+-", "size", "nan", "inf", "1e999", "-1", "3", "{{", "';"])
        | st.text(max_size=2),
        max_size=5,
    ),
)
def test_any_text_is_refused_or_gives_options_that_are_safe_in_sql(head, pieces):
    with suppress(UserError):
        options = parse_spec(head + "".join(pieces)).options(SOURCES)
        for value in [*options.pop("sources"), *options.values()]:
            assert value is None or (
                value.replace("-", "").isalpha() if isinstance(value, str) else 0 <= value <= 10**9
            )
