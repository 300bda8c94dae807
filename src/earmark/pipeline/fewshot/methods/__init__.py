"""One few-shot method a file, each behind `earmark.pipeline.fewshot.method.FewShotMethod`."""
