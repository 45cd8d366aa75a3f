### Hand-outs, worksheets and answer keys.

start-caption = Start
goal-caption = Goal
step-caption = Step { $step }

## Hand-outs

handout-title = Lab: the { $tiles }-puzzle
handout-title-any-size = Lab: sliding-tile puzzles
handout-size = { $rows } rows and { $columns } columns
handout-puzzle = A board has { $sizes }. It holds tiles numbered from 1, and one blank. A move slides a tile into the blank from above, below, the left or the right. Each case has a start board, from which moves are to reach the goal.
handout-goals-differ = The goal differs from case to case.
handout-shared = For every task
handout-task = The task
handout-part = Part { $name }
handout-best-path =
    Find a { $cost ->
        [tile] cheapest
       *[one] shortest
    } path from the start to the goal. If there are several, any one of them is right.
handout-ratio =
    Find a path to the goal that is at most { $ratio } times as { $cost ->
        [tile] costly as a cheapest
       *[one] long as a shortest
    } one.
handout-length =
    Print the { $cost ->
        [tile] cost of a cheapest
       *[one] number of moves in a shortest
    } path from the start to the goal.
handout-asked =
    { $asked ->
        [solvable] Say whether any path leads from the start to the goal: print yes or no.
        [trace] Print the boards in the order in which the search expands them, with the goal last.
        [tree] Print the boards of the search tree, with the start first.
       *[heuristic] Print your heuristic's value for the start.
    }
handout-admissible = The value must not exceed the number of moves in a shortest path.
handout-tile-cost = A move costs the number of the tile that slides, and a path costs the sum of its moves.
handout-own-start = Choose a start of your own, whose shortest path has at least { $moves } { kind-move }.
handout-algorithm =
    Use { $algorithm ->
        [bfs] breadth-first search
        [ucs] uniform-cost search
        [iddfs] iterative deepening (IDS)
        [idastar] IDA*
       *[astar] A*
    }.
handout-heuristic =
    The heuristic is the { $heuristic ->
        [misplaced] number of misplaced tiles
       *[manhattan] sum of the tiles' Manhattan distances
    }. { $blank ->
        [true] Count the blank as a tile.
        [either] You may count the blank or not, but in one way throughout.
       *[false] Do not count the blank.
    }
handout-expand-once = Expand no board twice.
handout-max-depth = Stop the search at depth { $depth }. If the goal is more moves away than that, answer as if there were no path.
handout-main = The entry point is { $main }.
handout-command = The program is started as { $command }.
handout-flags = The compiler or interpreter is given { $flags }.
handout-provided = The course's files in the folder { $folder } are added to yours, and replace yours of the same name.
handout-directory = The program runs in the folder { $directory } of your submission.
handout-usual-input = Standard input has the rows of the start and then the rows of the goal, a row to a line. { $blank } is the blank.
handout-other-input = The board is given as in the example. { $blank } is the blank.
handout-until = One run is given many boards, one after another. End each answer with the line { $line }, and flush the output.
handout-one-board = Each run is given one board.
handout-lab-format = Print a path as the line “initial” and the start, and then for each move a line “step 1”, “step 2” and so on, and the board after that move. If the start is the goal, print only “initial” and the board.
handout-tolerant = Other usual forms are read too, such as a list of moves or “unsolvable”, so keep to any format that your teacher gives.
handout-or = {", or "}
handout-strict = No other form of a path is accepted.
handout-directions =
    You may print the moves as directions. A direction names the way that the { $whose ->
        [tile] tile slides: “up” means that the tile below the blank goes up.
       *[blank] blank goes: “up” means that the blank goes up.
    }
handout-no-path = If there is no path, print { $phrase }.
handout-count =
    Print the number of { $count ->
        [generated] nodes generated
       *[expanded] boards expanded
    }{ $deepens ->
        [true] , summed over all iterations
       *[false] {""}
    }. The number is read with the regular expression { $pattern }, and must be one that this search can have.
handout-extract = Your answer is the first group in the last match of the regular expression { $pattern }. The rest of the output is not read as an answer.
handout-output-file = Write your output to the file { $file }.
handout-stdout = Print to standard output, and send messages for debugging to standard error.
handout-limits = A board may take { $seconds } s of CPU time, { $memory } of memory and { $output } of output.
handout-credit =
    { $name ->
        [suboptimal] A legal path that is not good enough ({ $verdict })
       *[other] An answer with the verdict { $verdict }
    } earns { $percent }% of its case's points.
handout-adapted = A program that works only with another input or entry point than these earns at most { $percent }% of the points.
handout-example = For example, this is the case { $id }.
handout-made-up = This example is not one of the cases.
handout-arguments = Arguments
handout-variables = Environment
handout-stdin = Standard input
handout-sample-file = { $name } (see { $path })
handout-answer =
    { $whole ->
        [true] Output
       *[false] The answer, without the rest of the output
    }
handout-parity-title = Boards with no path
handout-parity = Half of all boards cannot reach the goal. A search finds that out only by visiting every board that it can reach, which is too slow on all but small puzzles. This test needs no search.
handout-parity-step =
    { $step ->
        [1] List a board's tiles row by row, leaving out the blank. Count the inversions: the pairs of tiles in which the larger comes before the smaller.
        [2] If the number of columns is even, add the number of the blank's row, counting from 1 at the top.
       *[3] A path exists exactly when the totals of the start and of the goal are both even or both odd.
    }
handout-parity-sums = In the case { $id }, the total is { $start } for the start and { $goal } for the goal, so there is no path.
handout-scoring = Points
handout-cases = Cases: { $public } public, { $hidden } hidden
handout-marked = Marked by a person
handout-total = Total
handout-right-answer = A case earns its points for a right answer within the limits. Any other answer earns nothing, unless this page gives it a share.
handout-give-up =
    After { $count } { $count ->
        [one] time-limit
       *[other] time-limits
    } in a row, from the easiest board up, harder { $hidden ->
        [true] hidden boards
       *[false] boards
    } may be skipped and earn nothing.
handout-late = The work is due at { $due }. Each day or part of a day after that costs { $percent }% of your score.
handout-hand-in = Check and hand in
handout-starters = The starter code reads the input and prints the output. Choose a language, and write the function { $function }.
handout-check = In the folder that holds this page, run { $command } with the folder of your program. The check judges the public cases just as grading will, and says how to fix the first failure. Your teacher will tell you how to install the judge.
handout-one-folder = Hand in your program's own files, in one language.

## Worksheets

worksheets-title = Worksheets
sheet-title = Worksheet { $label }
sheet-name = Name: { $owner }
sheet-instructions =
    Write the board after each
    move, one number to a cell.
    Leave the blank empty. After
    a slip, cross out the whole
    board and use the next grid.
sheet-no-path = Tick if the goal cannot be reached.
sheet-footer = Page { $page } of { $pages }. Hand in every page, even an empty one. A photo must show all four black corners.
task-shortest = Find a shortest path from the start to the goal.
task-ratio = Find a path to the goal that is at most { $ratio } times as long as a shortest one.
task-moves = Find a path to the goal of at most { $moves } { kind-move }, or else a shortest one.
task-any = Find a path from the start to the goal. It need not be a shortest one.
kind-move =
    { $moves ->
        [one] move
       *[other] moves
    }

## The answer key

answer-key-title = Answer key
key-directions = Moves are named after the way that the blank goes.
key-no-path = No answer: the goal cannot be reached.
key-all-paths = It has { $paths } shortest { kind-path }, of { $moves } { kind-move }.
key-first-paths = It has more than these { $paths } shortest { kind-path }, of { $moves } { kind-move }.
key-paths-found = It has at least { $paths } shortest { kind-path }, of { $moves } { kind-move }; `max_nodes` ended the search.
kind-path =
    { $paths ->
        [one] path
       *[other] paths
    }
key-path = Path { $number }: { $moves }
key-move = { $way }

## Pages that were not read

paper-pdf-page = page { $number } of { $file }
paper-picture = picture { $number } in { $file }
paper-not-read = { $page } was not read: { $problem }
paper-not-judged =
    { $count ->
        [one] { $first }
       *[other] { $count } pages were not judged; { $first }
    }
paper-blank = it is blank
paper-no-markers = it shows no worksheet with all four corner markers
paper-no-code = the worksheet's QR code cannot be read
paper-no-grids = the worksheet is too bent, blurred or covered for its grids to be found
paper-drawn-on = something was drawn on the scan afterwards
paper-no-owner = its code names no student, as it was made without --roster
paper-several-owners = it shows the worksheets of several students
paper-of-no-case = { $page } is the worksheet { $label }, with the start { $start }, which is not one of the cases

## Pages that a person must look at

paper-absent = its page is not among the worksheets
paper-other-boards = { $page } was printed with other boards than the case's: from { $start } to { $goal }
paper-also-in-file = it is answered on a worksheet, and also in { $file }
paper-also-typed = it is answered on a worksheet, and also in a file
paper-of-another = { $page } was printed for { $owner }
paper-different-sheets = { $first } and { $second } are from different worksheets
paper-twice = one page was handed in twice, as { $first } and as { $second }
paper-page-missing = page { $page } of the worksheet's { $pages } is missing
paper-crossed-out = the board at step { $step } looks crossed out
paper-doubtful-cells =
    the handwriting has { $cells } doubtful { $cells ->
        [one] cell
       *[other] cells
    }, at { $count ->
        [one] step
       *[other] steps
    } { $more ->
        [0] { $steps }
       *[other] { $steps } and more
    }
paper-unclear-tick = it is unclear whether the box for no path is ticked
paper-tick-and-boards = the box for no path is ticked, but boards are written too
paper-empty = no writing was found on the worksheet
