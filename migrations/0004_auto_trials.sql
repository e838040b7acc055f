-- One row a model that `auto` tried for the fitted model, with its mAP@100 on that many validation users.
-- `weight` is its weight in the chosen model, if that is a learned one or a blend.
create table {{ socialcf.own('auto_trials') }} (
    trial integer not null,
    model {{ text }} not null,
    users integer not null,
    map_at_100 {{ double }},
    weight {{ double }},
    is_chosen boolean not null
);
