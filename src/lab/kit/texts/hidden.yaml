# Keep this folder from the students. Whoever has this command can make its cases again:
# {{command}}
hidden: true

# After this many time-limits in a row, deeper hidden boards are skipped. Public boards never are,
# so that they get the same verdicts in grading as in a student's own check.
give_up_after: {{give_up_after}}
