### The likely causes of failures, and where to look for each.
