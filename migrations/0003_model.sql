-- One row: the fitted model. `options` (a JSON object) has every option with the value that was used,
-- and `steps` (a JSON list) names the tables of this generation.
create table {{ socialcf.own('model') }} (
    spec {{ text }} not null,
    fitted_at {{ time }} not null,
    seconds {{ double }} not null,
    users bigint not null,
    items bigint not null,
    interactions bigint not null,
    attributes bigint not null,
    generation integer not null,
    options {{ text }} not null,
    steps {{ text }} not null
);

-- One row a forgotten user whose rows we may not delete, because they are in the user's own tables.
create table {{ socialcf.own('forgotten_users') }} (user_digest {{ text }} not null);
