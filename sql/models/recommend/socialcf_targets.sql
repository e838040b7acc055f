-- One row a user to serve: those of socialcf_target_users, or else the cold users.

{{ socialcf.targets(socialcf.option('target_users') or '(' ~ socialcf.cold_users() ~ ')') }}
