# The task for lm-evaluation-harness: lm_eval --include_path tasks --tasks catatqa --apply_chat_template ...
task: catatqa
custom_dataset: !function lm_eval_task.load
test_split: test
output_type: generate_until
doc_to_text: !function lm_eval_task.prompt
doc_to_target: "{{answer}}"
process_results: !function lm_eval_task.score
generation_kwargs:
  until: ["\n\nQuestion:"]
  max_gen_toks: 2048
  do_sample: false
metric_list:
  - metric: acc
    aggregation: mean
    higher_is_better: true
metadata:
  version: 1
