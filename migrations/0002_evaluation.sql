-- One row a run of `evaluate`.
create table {{ socialcf.own('evaluation_runs') }} (
    run_id integer not null,
    evaluated_at {{ time }} not null,
    seconds {{ double }} not null,
    split {{ text }} not null,
    first_month {{ text }},
    folds integer not null,
    min_likes integer not null,
    is_backfilled boolean not null,
    seed integer not null,
    notices {{ text }} not null
);

-- One row a run, a model, a fold and a metric.
create table {{ socialcf.own('evaluation_folds') }} (
    run_id integer not null,
    model {{ text }} not null,
    fold integer not null,
    metric {{ text }} not null,
    value {{ double }} not null
);

create view {{ socialcf.own('evaluation_summary') }} as
{{ socialcf.summary(socialcf.own('evaluation_folds'), ['run_id', 'model']) }};
