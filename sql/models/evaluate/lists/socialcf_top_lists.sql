-- One row an item on the short list of a target in the batch.

select
    {{ socialcf.option('model_key') }} as model_key,
    {{ socialcf.option('period') }} as period,
    lists.target_key,
    lists.item_key,
    lists.is_personal,
    (select training.item_count from {{ ref('socialcf_training_size') }} as training) as catalogue_size
from (
    {{ socialcf.ranked_lists(
        socialcf.batch_of(ref('socialcf_fold_targets'), 'target_key'),
        socialcf.sources() and socialcf.batch_of(ref('socialcf_fold_profiles'), 'target_key'),
        none, socialcf.fold_owned(), socialcf.list_length(), socialcf.option('backfill')
    ) }}
) as lists
