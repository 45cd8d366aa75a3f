# For examples/mixed-class.
s03-java:
  input: "{start_digits}\n"
  comment: Graded with your own input format. Next time, read the goal too.
