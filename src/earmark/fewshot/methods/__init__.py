"""One few-shot method a file, each behind `earmark.fewshot.method.FewShotMethod`."""
