### Hand-outs, worksheets and answer keys.

start-caption = Start
goal-caption = Goal
step-caption = Step { $step }
