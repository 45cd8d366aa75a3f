### What the judge says about one answer.
