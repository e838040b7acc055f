-- One row a model and a metric: the mean over the folds, with its 95% interval.

select summary.model, summary.metric, summary.mean, summary.ci95
from ({{ socialcf.summary(ref('socialcf_fold_metrics'), ['model_key', 'model', 'metric_key']) }}) as summary
order by summary.model_key, summary.metric_key
