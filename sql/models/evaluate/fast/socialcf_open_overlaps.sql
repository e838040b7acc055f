-- One row an open target of the batch and a training user who shares an attribute with them.
-- A table, since planners take it for a thousandth of its size and build their joins on it.

{{ socialcf.overlaps(socialcf.batch_of(ref('socialcf_open_profiles'), 'place')) }}
