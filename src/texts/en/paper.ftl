### Hand-outs, worksheets and answer keys.

start-caption = Start
goal-caption = Goal
step-caption = Step { $step }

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
