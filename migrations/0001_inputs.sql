-- The five inputs: a table for loaded rows, and the view through which everything reads them.
create table {{ socialcf.own('loaded_interactions') }} (
    user_id {{ id }} not null, item_id {{ id }} not null, occurred_at {{ time }}
);

create table {{ socialcf.own('loaded_likes') }} (
    user_id {{ id }} not null, page_id {{ id }} not null{{ socialcf.uncompressed() }}, liked_at {{ time }}
);

create table {{ socialcf.own('loaded_friends') }} (
    user_id {{ id }} not null, friend_id {{ id }} not null{{ socialcf.uncompressed() }}
);

-- The same rows in the order of friend_id, so that serving finds who lists a user without a scan.
create table {{ socialcf.own('loaded_friends_by_friend') }} (
    user_id {{ id }} not null, friend_id {{ id }} not null{{ socialcf.uncompressed() }}
);

create table {{ socialcf.own('loaded_demographics') }} (
    user_id {{ id }} not null,
    gender {{ text }},
    age {{ socialcf.double_type() }},
    location {{ text }}
);

create table {{ socialcf.own('loaded_items') }} (item_id {{ id }} not null, title {{ text }});

create view {{ socialcf.own('interactions') }} as select * from {{ socialcf.own('loaded_interactions') }};

create view {{ socialcf.own('likes') }} as select * from {{ socialcf.own('loaded_likes') }};

create view {{ socialcf.own('friends') }} as select * from {{ socialcf.own('loaded_friends') }};

create view {{ socialcf.own('demographics') }} as select * from {{ socialcf.own('loaded_demographics') }};

create view {{ socialcf.own('items') }} as select * from {{ socialcf.own('loaded_items') }};

-- One row an input that was given. `fields` is a JSON list; `read_in_place` names the user's own table.
create table {{ socialcf.own('input_sources') }} (
    input_name {{ text }} not null, fields {{ text }} not null, read_in_place {{ text }}
);
