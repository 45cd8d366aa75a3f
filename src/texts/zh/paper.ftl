### Hand-outs, worksheets and answer keys.

start-caption = 初始状态
goal-caption = 目标状态
step-caption = 第 { $step } 步
