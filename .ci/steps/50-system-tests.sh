# Inspect and lm-evaluation-harness run a dataset folder for real. Neither needs torch for a model behind an API.
if [ ! -x .cache/harnesses/bin/lm_eval ]; then
  python3 -m venv .cache/harnesses
  .cache/harnesses/bin/pip install --quiet uv
  .cache/harnesses/bin/uv pip install --quiet --python .cache/harnesses/bin/python inspect-ai==0.3.298 openai==3.76.1 "lm_eval[api]==0.4.13"
fi
npx vitest run --project system
