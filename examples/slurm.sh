#!/bin/sh
# Grades a class as a job array:
#   sbatch --wait examples/slurm.sh CASES SUBMISSIONS
#   judge report part-*/results.json --out lab1
#SBATCH --array=1-4
exec judge grade "$1" "$2" --out "part-$SLURM_ARRAY_TASK_ID" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
