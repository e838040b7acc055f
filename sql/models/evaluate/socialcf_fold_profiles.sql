-- One row a target of the fold and a kept attribute that counts for them.

select targets.target_key, attribute_norms.*
from {{ ref('socialcf_fold_targets') }} as targets
inner join {{ ref('socialcf_user_attributes') }} as user_attributes on targets.user_key = user_attributes.user_key
inner join {{ ref('socialcf_attribute_norms') }} as attribute_norms
    on user_attributes.attribute_key = attribute_norms.attribute_key
{%- if socialcf.has_dated_attributes() %}
where {{ 'user_attributes.is_early' if socialcf.option('split') == 'monthly' else socialcf.is_training('user_attributes.period') }}
{%- endif %}
