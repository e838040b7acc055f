-- One row a run and a model: how its mAP compares with that of Most Popular.
create table {{ socialcf.own('evaluation_lifts') }} (
    run_id integer not null,
    model {{ text }} not null,
    mean {{ double }} not null,
    popular_mean {{ double }} not null,
    difference {{ double }} not null,
    difference_ci95 {{ double }},
    lift {{ double }},
    lift_ci95 {{ double }},
    verdict {{ text }} not null
);

-- One row a run, a model and a point of the paper's Figures 2 to 4.
create table {{ socialcf.own('evaluation_analyses') }} (
    run_id integer not null,
    model {{ text }} not null,
    figure integer not null,
    analysis {{ text }} not null,
    source {{ text }},
    level integer not null,
    fewest integer,
    most integer,
    targets integer not null,
    mean {{ double }} not null,
    ci95 {{ double }},
    popular_mean {{ double }} not null
);
