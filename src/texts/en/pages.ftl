### A student's page, and the same words in the terminal and on Gradescope.

## The score

page-results = Results
page-score = { $score } of { $most } points.
page-accepted = { $accepted } of { $cases ->
    [one] 1 case
   *[other] { $cases } cases
} accepted.
page-late = Handed in late.
page-days-late = Handed in { $days ->
    [one] 1 day
   *[other] { $days } days
} late, which cost { $cost ->
    [one] 1 point
   *[other] { $cost } points
}.
page-late-waived = Your teacher counted this work as on time.
page-not-final = This score is not final: a person still has to look at this work.
page-verdicts-earn = The verdicts earn { $score }.
page-score-set = Your teacher set the score to { $score }.
page-adjusted = Your teacher adjusted it by { $points }.
page-adjusted-because = Your teacher adjusted it by { $points }: { $reason }
page-points = Points
page-out-of = { $score } of { $most }
page-top-folder = (top folder)
page-hidden-cases = hidden cases
page-by-teacher = by your teacher
page-for-lateness = for lateness
page-not-marked = not marked (of { $most })
page-component = { $name }: { $points }
page-with-comment = { $line } ({ $comment })

## Failures

page-nothing-judged = Nothing could be judged
page-likely-cause = Likely cause: { $cause }
page-explains = It explains { $count ->
    [one] 1 failure
   *[other] { $count } failures
}: { $more ->
    [0] { $cases }
   *[other] { $cases } and { $more } more
}
page-start-here = Start here: { $case }
page-other-failures = Other failures
page-hidden = hidden
page-note = Note: { $note }.
page-input = What your program was given
page-output = What your program printed
page-stderr = What it wrote to stderr
page-compiler-errors = The compiler's errors
page-reading = What each line was read as
page-remedy = What to do
page-rerun = To see it again
page-rerun-in-folder = To see it again, beside the public cases (the dot stands for the folder of your files)
page-no-room = This page has no room for more evidence. The JSON has all of it.
page-class-results = Class results
page-for-teacher = This page is for the teacher, as it shows hidden cases.

## Failures on hidden cases only

hidden-title = Start here: the hidden cases
hidden-hunt = The failures are all on hidden cases, whose boards are not shown. `judge hunt` tries your program on many more boards, and shows the simplest one that it gets wrong. Run it beside the public cases, with the folder of your program in place of the dot:
hidden-typed = The failures are all on hidden cases, whose boards are not shown. Their verdicts below say what kind of fault to look for. If you were given those boards, go through your answers to them step by step. Otherwise ask your teacher.
hidden-check = To check one answer, put it in a file, and give its boards in place of START and GOAL:

## The player and the tree

player-answer = your path
player-shortest = a shortest path
player-previous = previous step
player-next = next step
player-slider = step
player-status = step { $step } of { $last }
player-fault = { player-status }: ✗ this is where it goes wrong
player-impossible = { player-status }: ✗ this move cannot be made
player-gap = Step { $step } is left out.
player-long-gap = Steps { $step } to { $last } are left out.
tree-title = Your tree
tree-title-cut = Your tree, near the fault
tree-label = A search tree
tree-trace-label = The expanded boards in order
tree-step = step { $step }

## The table of cases, and the foot of the page

page-every-case = Every case
page-column-case = Case
page-column-verdict = Verdict
page-column-finding = Finding
page-see-above = see above
page-as-copied = (as your teacher copied it)
page-points-set = Your teacher gave it { $score } of { $most }.
page-hidden-case = hidden case { $number }
page-meanings = What the verdicts mean
page-handed-in = Handed in: { $files }
page-repaired = Repaired in a copy, { $repair }

## Evidence as plain text

details-line = line { $line }
details-column = line { $line }:{ $column }
details-in-file = { $file }, { $location }
details-finding-at = { $finding } ({ $location })
details-at = at { $location }
details-note = note { $name }: { $note }
details-output = its output:
details-stderr = its stderr:
details-compiler-errors = the compiler's errors:
details-usage = { $seconds } s of CPU, { $memory } of memory
next-follow-hint = The hint { $code } above says how.
next-fix-first = Fix { $case } first. { $remedy }
next-run-alone = To run it alone: { $command }

## Gradescope

gradescope-not-final = This score is not final. Hand your work in again, or ask your teacher.
gradescope-rubric = This score is for the tests alone. Your teacher marks these separately: { $items }.
gradescope-late = This score has no deduction for lateness. Your teacher applies that separately.
gradescope-likely-cause = Likely cause, { $code }: { $message }
# A $question is in English, so other languages go by its $kind.
gradescope-question = { $kind ->
   *[other] About your submission: { $question }
}

## What each verdict means

meaning-accepted = The answer is right.
meaning-suboptimal = The path reaches the goal, but a shorter or cheaper one exists.
meaning-bad-format = The answer is right, but not written as the lab demands.
meaning-wrong-start = The path begins at another board than the one given.
meaning-illegal-move = A step does not slide one tile into the blank beside it.
meaning-not-at-goal = Every move is legal, but the path does not end at the goal.
meaning-false-no-answer = The answer says that no path exists, but one does.
meaning-wrong-length = The number of moves is not that of a shortest path.
meaning-wrong-search = The search that was asked for does not expand these boards, have this count, or go this deep.
meaning-wrong-value = A value of g, h or f is wrong, or an unsolvable board is called solvable.
meaning-build-failed = The program could not be compiled or started.
meaning-crash = The program stopped with an error before it had answered.
meaning-time-limit = The program ran out of time.
meaning-memory-limit = The program ran out of memory.
meaning-output-limit = The program wrote more than is allowed.
meaning-missing = No answer to this case was found.
meaning-skipped = The program was not run, as it ran out of time on easier boards.
meaning-unreadable = The judge could not find one clear answer in the text.
meaning-unproven = The judge found no fault, but cannot prove the answer right.
meaning-judge-error = The judge could not do its job, through no fault of yours.

## How to fix a program

remedy-backwards = Following each board's parent leads from the goal to the start. Reverse that list before you print it.
remedy-opposite-directions = Name each move by the way that the blank goes.
remedy-suboptimal = Use a search that finds shortest paths, such as breadth-first search, or A* with a heuristic that never overestimates.
remedy-wrong-start = Print the start board first, just as it was read. Check that the search does not change that board.
remedy-illegal-move = Each step must swap the blank with one tile beside it. Check how a board's neighbours are made, and that only the boards on the path are printed, in order.
remedy-path-on-unsolvable = No path reaches the goal from this board. Test for that before the search, and print only `no answer`.
remedy-not-at-goal = Search until the board equals the goal that was read, and print every board of the path, including the last.
remedy-false-no-answer = This board has a path. Check the test for unsolvable boards, that all four moves are tried, and that the search does not stop early.
remedy-wrong-length = Print the number of moves on a shortest path, which is one less than its boards.
remedy-costs = Order the frontier by the cost so far, where a move adds the number on its tile. Keep a board's cheapest way, not its first.
remedy-past-limit = Generate no board beyond the depth limit, and say that no path was found when the frontier is empty.
remedy-false-solvable = Count the inversions without the blank, and compare their parity with the goal's.
remedy-wrong-search = Check that the search that was asked for runs, the order in which boards leave its frontier, and which ones count as expanded.
remedy-wrong-value = Work out the value for that board by hand, and compare it with the program's.
remedy-silent = It printed nothing. Check that the search returns its path, and that the code which prints it is reached.
remedy-bad-format = { remedy-unreadable }
remedy-unreadable = Print the answer exactly as the assignment shows it, and send everything else to stderr. --explain shows how each line was read.
remedy-missing = Write the answer where the assignment asks for it.
remedy-build-failed = Fix the first problem above, and run this again.
remedy-crash = Fix the error that is shown above. If it comes from reading, check that the program expects just the input that the assignment describes.
remedy-recursion = The calls went too deep. Look for a recursion that never ends or comes back to a board, or keep the waiting boards in a queue or a list instead.
remedy-signal = Look for an index that is out of range, a pointer that is null or freed, and a recursion that goes too deep.
remedy-entry-point = Hand in one program with one entry point, or tell your teacher which file to run.
remedy-limit-on-unsolvable = No path reaches the goal from this board. Test for that before the search, instead of visiting every board.
remedy-memory-limit = { remedy-time-limit }
remedy-time-limit = Look for a loop that never ends, keep the visited boards in a hash set, and guide the search with a heuristic such as the Manhattan distance.
remedy-output-limit = Print only the answer, and nothing from inside the search loop.

## The description of a case that `judge init` writes

# The $flaw is in English, so other languages go by its $name.
trap = A trap for a search that { $name ->
   *[other] { $flaw }
}. Such a search fails here with { $orders } of the { $tried } orders that were tried for its ties.
