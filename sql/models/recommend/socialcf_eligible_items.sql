-- One row a training item that passes the filters socialcf_only and socialcf_exclude.

{{ socialcf.eligible_items(socialcf.option('only'), socialcf.option('exclude')) }}
