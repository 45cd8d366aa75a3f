### What the judge says about one answer. A message follows its verdict's name, so it has no capital
### and no full stop. A remark is a sentence.

## Counts and lists

move-count = { $moves ->
    [one] 1 move
   *[other] { $moves } moves
}
board-count = { $boards ->
    [one] 1 board
   *[other] { $boards } boards
}
list-separator = { ", " }
list-of-choices = { $others } or { $last }
tile-or-blank = { $tile ->
    [0] the blank
   *[other] { $tile }
}
named-tile-or-blank = { $tile ->
    [0] the blank
   *[other] tile { $tile }
}
asked-for = { $asked ->
    [solvable] yes or no
   *[other] { $asked }
}
at-step = step { $step }: { $fault }

## The titles of boards

panel-step = { $step ->
    [0] initial
   *[other] step { $step }
}
panel-start = start
panel-goal = goal
panel-instead = instead
panel-missing = missing
panel-best = best, { $priority }
panel-waiting = waiting, { $priority }

## The length of a path

# The next five are a $comparison.
is-shortest = the shortest
shortest-takes = the shortest takes { $optimal }
shortest-takes-and-more-pass = the shortest takes { $optimal } and up to { $longest } pass
shortest-takes-at-least = the shortest takes at least { $bound }
shortest-takes-at-most = the shortest takes at most { $bound }
but-no-path-exists = but no path exists
path-length = { move-count }, { $comparison }
stated-length = says { move-count }, { $comparison }
path-unproven = the path is legal, and the shortest takes { $least } to { move-count }; raise `max_nodes` or state `optimal`
length-unproven = says { move-count }, and the shortest takes at least { $least }; raise `max_nodes` or state `optimal`
beats-stated-optimum = the case states `optimal: { $stated }`, but this legal path has { move-count }; correct the case
beats-optimum = this legal path has { move-count }, although the judge held that to be impossible
step-leads-away = step { $step } leads away from the goal
step-after-goal = step { $step } goes on after the goal was reached
step-takes-back = step { $step } takes back step { $earlier }
step-returns = step { $step } returns to { $earlier ->
    [0] the start
   *[other] the board of step { $earlier }
}
a-shortest-path-is = a shortest path, as the blank's moves: { $path }
start-too-shallow = { $start } is { move-count } from the goal, and the case asks for { $least } or more
depth-unproven = the solver's budget ran out before it proved a depth of { $least }

## The ends of a path

wrong-start = the path begins at another board
wrong-start-cells = the first board is not the start in { $cells } of its cells
wrong-end = the path ends at another board after { move-count }
wrong-end-cells = the last board is not the goal in { $cells } of its cells
stops-short = the path stops after { move-count }, { $left ->
    [one] 1 move
   *[other] { $left } moves
} short of the goal
# The next three are the $path of a turned path.
a-shortest-path = a shortest path
a-path = a path of { move-count }
a-compared-path = a path of { move-count } ({ $comparison })
turned-backwards = this is { $path }, printed backwards; reverse it
turned-opposite = this is { $path }, with every direction opposite; a tile moves the other way from the blank
turned-from-the-goal = this is { $path }, printed backwards from the goal; reverse it, and turn each direction round
as-it-is-written = As it is written, { $fault }.

## An illegal step

first-illegal-move = step { $step } is the first illegal move
off-the-board = moving the blank { $way } takes it off the board
tile-not-beside-blank = tile { $tile } is not beside the blank; only { $movable } can move
no-such-tile-to-move = there is no tile { $tile }; only { $movable } can move
nothing-moved = nothing moved: it is the board before it again
tiles-swapped = two tiles swapped, { $first } and { $second }; only the blank swaps with a tile
steps-skipped = steps skipped: it is { $moves } moves from the board before it
many-cells-change = { $cells } cells change at once, and a move changes two
tile-moves-diagonally = tile { $tile } moves diagonally
tile-wraps = tile { $tile } wraps round an edge into another row
tile-wraps-or-jumps = tile { $tile } wraps round an edge, or jumps across the board
tile-jumps = tile { $tile } jumps: it is not beside the blank
impossible-tile = bad tile: there is no tile { $tile }, and { $missing } is missing
repeated-tile = bad tile: { $tile } appears more than once, and { $missing } is missing
miscopy = One tile is miscopied: row { $row }, column { $column } has { $copied } for { $meant }. { rest-holds }
miscopy-of-two = Two tiles are miscopied: { $first } and { $second } have changed places. { rest-holds }
rest-holds = With that corrected, the rest holds: every move is legal and the path ends at the goal.

## Whether a path exists

rightly-unsolvable = correctly reports that the board is unsolvable
can-be-solved = the board can be solved
can-be-solved-in = the board can be solved in { move-count }
says-no-path = the answer says that there is no path
parity-odd = { $count } (odd)
parity-even = { $count } (even)
parity-counts = Read the tiles row by row, count the pairs in which the larger comes first. The start has { $start } and the goal { $goal }. { $conclusion }
parity-counts-with-row = Read the tiles row by row, count the pairs in which the larger comes first, and add the blank's row. The start has { $start } and the goal { $goal }. { $conclusion }
parity-agrees = Boards that agree in this can always be reached from each other.
parity-differs = No move turns odd into even or back, so no path exists.

## A course's own rules

directions-of-the-tile = these are the tile's directions, and the lab asks for the blank's; with each one turned round, this is { $path }
directions-of-the-blank = these are the blank's directions, and the lab asks for the tile's; with each one turned round, this is { $path }
past-the-limit = the answer has { move-count }, but the search must stop at depth { $limit }
why-stop-at-limit = A search that has not found the goal by depth { $limit } must stop and say so, as with `no answer`.
rightly-stops = correctly finds no path within depth { $limit }
can-be-solved-within-limit = the board can be solved in { move-count }, which is within depth { $limit }
limit-unproven = the solver's budget ran out before it proved whether a path lies within depth { $limit }; raise `max_nodes` or state `optimal`
rightly-solvable = correctly reports that the board is solvable
cannot-be-solved = the answer says that there is a path, but the board cannot be solved
sheet-no-path-within = Tick if no path has { $limit } moves or fewer.
key-no-path-within = No answer: the goal cannot be reached within depth { $limit }.
task-cheapest = A move costs the number on its tile. Find a cheapest path to the goal.
task-cost-ratio = A move costs its tile's number. Find a path of at most { $ratio } times the least cost.
key-cheapest-unproven = No cheapest path was proven within `max_nodes`.
key-cheapest = This is a cheapest path. It costs { $cost }.

# With `move_cost: tile`, these replace the texts that lack the `cost-`. After the first, $moves is a cost.
cost-path-length = { move-count } at a cost of { $cost }, { $comparison }
cost-fewest-moves = this path has the fewest moves but costs { $cost }; { $comparison }
cost-is-shortest = the cheapest
cost-shortest-takes = the cheapest costs { $optimal }
cost-shortest-takes-and-more-pass = the cheapest costs { $optimal } and up to { $longest } passes
cost-shortest-takes-at-least = the cheapest costs at least { $bound }
cost-shortest-takes-at-most = the cheapest costs at most { $bound }
cost-stated-length = says that the cost is { $moves }, { $comparison }
cost-path-unproven = the path is legal, and the cheapest costs { $least } to { $moves }; raise `max_nodes` or state `optimal`
cost-length-unproven = says that the cost is { $moves }, and the cheapest costs at least { $least }; raise `max_nodes` or state `optimal`
cost-beats-stated-optimum = the case states `optimal: { $stated }`, but this legal path costs { $moves }; correct the case
cost-step-leads-away = step { $step } leaves every cheapest path; a move costs the number on its tile
cost-a-shortest-path-is = a cheapest path, as the blank's moves: { $path }

## The lab format

right-but-bad-format = the answer is right, but not in the lab format
also-bad-format = It is not in the lab format either, so it earns no more than `bad-format` does.
expected-line = expected the line `{ $line }`
expected-end = expected the answer to end before this line

## A trace or a tree. $asked is `trace` or `tree`.

right-search = a right { asked-for } of { board-count }
right-search-with-values = a right { asked-for } of { board-count } and { $values ->
    [one] 1 value
   *[other] { $values } values
}
search-wrong-start = the { asked-for } begins at another board
search-lacks-goal = the { asked-for } is right so far, but has no goal in its { board-count }
search-must-show-goal = The { asked-for } must show the goal itself, though the goal need not be expanded.
search-no-parent = no earlier board is one move from this one
search-bad-tile = this board has a repeated or an impossible tile
search-wrong-parent = this board is said to come from step { $parent }, but is not one move from it
search-needless-expansion = its parent is a board that is never expanded
search-why-needless = The board of step { $parent } has { $sum }. The search reaches the goal before it takes any board with { $name } above { $bound }.
search-missing-child = a child of this board is missing
search-why-children-on-path = A search expands the boards along one shortest path, and so generates all their children. In this tree, every such path has a board that lacks one.
search-why-children = This board has { $sum }, so it is expanded before the goal is reached, however ties are broken. All its children belong in the tree.
search-not-on-frontier = no expanded board is one move from this one
search-repeats = this board was already expanded at step { $earlier }
search-after-goal = the search goes on after it has reached the goal
search-not-least = this board has { $sum }, but the frontier has one with { $least }
search-frontier = The frontier then held { board-count }. { search-takes-least }
search-frontier-in-part = The frontier then held { board-count }, of which { $shown } are shown. { search-takes-least }
search-takes-least = The search must take one with the least { $name }, and any of those is right.
search-optimum-unproven = the optimum is not proven, so this cannot be judged; raise `max_nodes`
search-region-too-large = the boards that a right search may expand are too many to list within `max_nodes` and 256 MiB
search-range-unproven = this is outside the usual range, but none is proven for Manhattan distance with the blank
habit-counts-blank = The answer would be right if the heuristic counted the blank, but the blank is no tile.
habit-ignores-g = Each board of this trace has the least h on its frontier, so the priority seems to leave out g.
habit-expands-twice = Apart from the boards that it repeats, the trace is right.

## The counts of expanded and generated boards

count-missing = the answer is right, but nothing in it matches `stats.{ $stat }`
count-outside-range = it reports { $count } boards { $stat }, but a right search { $stat ->
        [generated] generates
       *[expanded] expands
    } from { $least } to { $most }
count-below-least = it reports { $count } boards { $stat }, but a right search { $stat ->
        [generated] generates
       *[expanded] expands
    } at least { $least }
count-why-low = The rest of the answer is right. So low a count usually means that it is the path's length or the frontier's size, that the heuristic is stronger than the one asked for or overestimates, as it does when it counts the blank, or that the priority leaves out g.{ $search ->
        [idastar] {" "}Add up the counts of all iterations.
       *[other] {""}
    }
count-why-low-blind = The rest of the answer is right. But { $search ->
        [iddfs] iterative deepening
        [ucs] uniform-cost search
       *[bfs] breadth-first search
    } has no heuristic, and must visit every shallower board before it finds the goal. So low a count usually means that another search ran, such as A*, or that the count is { $search ->
        [iddfs] of one iteration, where all must be added up
       *[other] the path's length or the frontier's size
    }.
count-why-high = The rest of the answer is right. So high a count usually means { $stat ->
        [generated] that another search ran
       *[expanded] that it includes the boards that were only generated
    }, that boards are expanded again for lack of a closed set, or that the heuristic is weaker than the one asked for or counts the blank.

## Values of g, h and f

estimate-right = h = { $estimate } is right
estimate-admissible = h = { $estimate } does not overestimate
estimate-negative = h = { $estimate } is below 0
estimate-too-high = h = { $estimate } overestimates: the goal is { move-count } away
estimate-above-stated = h = { $estimate } is more than the case's `optimal`
wrong-value = { $name } is { $right }, not { $written }
g-counts-moves = g counts the moves from the start, and { move-count } led to this board.
h-without-heuristic = This search has no heuristic, so h is 0.
h-at-goal = Every tile is in its place, so h is 0.
h-misplaced = Out of place: { $tiles }. That makes { $total }.
h-manhattan = Manhattan distance adds the rows and columns between each tile and its place: { $sum } = { $total }.
h-without-blank = { $working } The blank is not counted.

## No answer

no-answer-handed-in = no answer was handed in
unknown-heading = the heading `# { $title }` ({ $file }:{ $line }) names no case; if this case's answer is under it, change it to `# { $case }`
unknown-file = { $file } names no case; if this case's answer is in it, put the heading `# { $case }` above that answer
unrelated-heading = no heading names this case, and `# { $title }` ({ $file }:{ $line }) names no case
unrelated-file = no heading or file names this case, and { $file } names no case
holds-no-file = it holds no file
holds-no-named-answer = it holds no program, and no file or `#` heading is named after a case: { $files }
holds-no-answer = it holds no program and no typed answer, only { $files }
file-with-reason = { $file } ({ $detail })
file-with-figure = { $file } (it has { $detail })
nothing-extracted = nothing in it matches `{ $pattern }`
no-output-file = it left no plain file { $file }
given-up = given up after { $count ->
    [one] a time-limit on a board
   *[other] { $count } time-limits in a row on boards
} no deeper than this
autograder-out-of-time = the autograder ran out of time first

## A build

no-program = no program here: no source file in a known language, and no executable for this system
no-entry-point = none of its source files has an entry point: { $files }
entry-points = it has several entry points: { $files }
no-such-main = it has no source file or executable named { $file }
program-too-large = it is too large for a program: more than { $limit }
build-cpu-limit = the build was stopped: it took more than { $seconds } s
build-wall-limit = the build was stopped: it hung
build-memory-limit = the build was stopped: it used more than { $limit }
build-task-limit = the build was stopped: it started too many processes
build-output-limit = the build was stopped: it wrote too much
build-failed-silently = the compiler failed silently
build-nothing-to-replace = its source holds no { $size } board that `replace` names
build-replaced-folder = the build replaced its own folder
build-made-nothing = the build made no executable

## A run

run-exited = exited with code { $code }
run-signalled = ended by { $signal ->
    [SIGBUS] SIGBUS (bad memory access)
    [SIGILL] SIGILL (illegal instruction)
    [SIGTRAP] SIGTRAP (trap)
    [SIGABRT] SIGABRT (aborted)
    [SIGFPE] SIGFPE (arithmetic error, such as division by zero)
    [SIGKILL] SIGKILL (killed)
    [SIGSEGV] SIGSEGV (segmentation fault)
    [SIGPIPE] SIGPIPE (broken pipe)
    [SIGTERM] SIGTERM (terminated)
   *[other] { $signal }
}
run-task-limit = had more than { $limit } processes and threads at once
run-cpu-limit = used more than { $seconds } s of CPU time
run-wall-limit = had not ended after { $seconds } s
run-memory-limit = needed more than { $limit } of memory
run-output-limit = printed more than { $limit }
run-file-limit = wrote too many files, or more than { $limit } in them
run-startup-limit = had not answered the warm-up board after { $seconds } s, which is `limits.startup`
run-on-warm-up = { $ending } on the warm-up board
run-with-cause = { $ending }: { $cause }
run-needs-end-line = With `until`, stdin stays open. After each answer, the program must print the line `{ $line }` and flush its output.
run-is-confined = A program can reach only its own files, and has no network.
run-on-stand-in = The program has its own goal, so it was given { $start } in this case's place.
lines-not-shown = [{ $lines } lines not shown]
crash-missing-module = it needs the module { $name }, which is not installed or was not handed in with it
crash-version = it is written in { $language }, which is not installed
crash-missing-command = it starts a command that is not installed
crash-refused = it was refused a file outside its own folder, or the network
crash-wants-more-input = it asked for more input than the case gives
crash-opens-window = it opens a window

## Documents

location-page = page { $number }
location-table = table { $number }, row { $row }
location-sheet = sheet { $name }, row { $row }
location-cell = cell { $number }
location-just-above = just above { $location }
figure-picture = a picture
figure-drawing = a drawing
figure-unknown-font = text in an unknown font
figure-unclear = text whose look or order is unclear
figure-on-page = { $figure } on { $location }
figure-in-location = { $figure } in { $location }
figure-under-heading = { $figure } under `{ $heading }`
figure-below-line = { $figure } below line { $line }
figure-was-not-read = { $message }; the file also has { $figure }, which was not read
figure-without-text = the file has { $figure } and no text, so a person must read it
figure-may-be-answer = no answer is typed, and a person must read { $others ->
    [0] { $figure }
    [one] { $figure }, or the 1 other before it
   *[other] { $figure }, or the { $others } others before it
}
not-text-picture = this is a picture ({ $format }), not text
not-text-document = this is a document ({ $format }), not plain text
not-text-archive = this is an archive ({ $format }), not text
not-text-other = these bytes are not text, or `encoding` needs setting

## Why a text is unreadable. Each key is named after a variant of the reader's `Reason`.

# The $word of a reason, at the place where reading stopped.
quoted-word = `{ $word }`
unknown-word = this
with-malformed-bytes = { $reason }; some bytes were malformed, so `encoding` may need setting (gbk, say)
unreadable-empty = the answer is empty
unreadable-too-large = the file is larger than { $mebibytes } MiB; raise `limits: output` to read it
unreadable-too-many-moves = the answer has more than { $moves } moves
unreadable-also-answered-on = this case is answered twice, here and differently on line { $line }; keep one
unreadable-also-answered-in = this case is also answered in { $file }, and differently; keep one
unreadable-nothing-found = { $asked ->
    [path] found no { $size } board, no moves and no `no answer`, and stopped at { $word }
    [length] found no length and no `no answer`, and stopped at { $word }; write, say, `5 moves`
    [solvable] found no `yes` and no `no`, and stopped at { $word }; say whether the board can be solved
    [heuristic] { $word } begins no value of the heuristic; write, say, `h = 5`
   *[other] { $word } begins no { asked-for } of { $size } boards, and no `no answer`
}
unreadable-no-board-of-size = this is not a whole { $size } board; look for a missing or extra row or tile
unreadable-no-own-board = the answer must show the board that it starts from, and shows none
unreadable-only-puzzle = this repeats the puzzle, and no { asked-for } follows
unreadable-lone-board = this board stands alone, and is no { asked-for }
unreadable-lone-number = a lone number is no path; for one tile's move, write `tiles:` before it
unreadable-only-length = this gives a length, but the case asks for the path
unreadable-only-solvable = this calls the puzzle solvable, but no { asked-for } is given
unreadable-only-progress = this reports on one depth of the search, and no conclusion follows
unreadable-hedged = { $word } is negated, asked or conditional, so it claims nothing
unreadable-retracted = { $word } may take the answer back or put it in doubt
unreadable-attributed = { $word } may give the answer as someone else's
unreadable-elsewhere = { $word } may say that the answer is somewhere else
unreadable-not-offered = these moves stand among other words, and none calls them the answer
unreadable-quoted = this is in a quotation, so it may not be the writer's answer
unreadable-other-section = this is not in the section for the answer, and that section gives none
unreadable-other-number = { $word } stands beside the length, and may change it
unreadable-may-conclude = these words may or may not say that there is no path
unreadable-not-empty-path = the puzzle is solved from the start, but this is another board
unreadable-contradicts = { $word } contradicts the answer on line { $line }
unreadable-other-cost = this gives the cost as { $stated }, but the tiles that the path moves add up to { $cost }
unreadable-gave-up = this gives up, and does not say that the puzzle has no answer
unreadable-breakdown = this reports an error, or a stop at another limit than the depth
unreadable-goes-on = this may say that the search went on past the depth limit
unreadable-other-directions = the path is legal, but the directions beside it do not name its moves as the lab asks
unreadable-doubtful-cell = the cell { $word } is marked as doubtful
unreadable-partial-board = this is not a whole board; look for a missing or extra row or tile
unreadable-loose-numbers = these numbers may be tiles, but they make no board and no moves
unreadable-empty-step = this step has no board that could be read
unreadable-steps-left-out = these dots may stand for steps; write every step out
unreadable-needless-board = this board is a repeat or has no step number, and the path is legal only without such boards
unreadable-board-after-answer = this board follows the answer; it may be one more step or a new answer
unreadable-goal-after-failure = this board follows a failure, and may only show the goal
unreadable-step-zero = step 0 is one move from the start; it may be the first move or a wrong start
unreadable-searched-board = this board may be a step, or one that the search only looked at
unreadable-possible-move = { $word } may be a move or change one; write each move out, and only once
unreadable-sentence-may-add-move = this sentence may add a move or change one; write each move out, and only once
unreadable-moves-in-prose = these moves fail or turn back, but the words among them may change them
unreadable-may-run-backwards = these moves are marked as running from the goal, and do not solve the puzzle that way
unreadable-solves-backwards = these moves solve the puzzle only from last to first, and their label may say so
unreadable-blank-or-tile = these directions solve the puzzle only if the words about the blank or the tiles are wrong
unreadable-tile-disagrees = this direction does not move the tile that is named with it
unreadable-stray-value = this belongs to no one board; write each g, h, f or parent beside its board
unreadable-values-between-boards = the values are right only if each belongs to the board above it; write them beside their boards
unreadable-unclear-parent = the tree's parents or its path are unclear here, or disagree; name each board, and its parent beside it
unreadable-other-boards = this may list boards that are not expanded, and with them the trace is not right
unreadable-second-answer = this differs from the answer on line { $line }; `take` can choose the first or the last
unreadable-rivals = the text gives answers that differ

## The possible readings of an unreadable text

rival-path = { move-count } to the goal on line { $line }
rival-faulty-path = a faulty path of { move-count } on line { $line }
rival-no-path = no answer on line { $line }
rival-solvable = `solvable` on line { $line }
rival-length = a length of { $moves } on line { $line }
rival-would-be = It may mean { $rival }, which would be `{ $verdict }`.
rivals-differ = { $reason }: { $rivals }; `take` can choose the first or the last
rivals-in-doubt = { $reason }; the text gives { $rivals }; `take` can choose the first or the last

## What each note means

note-reversed = the path is written from the goal back to the start
note-start-omitted = the start board is left out, and was taken from the case
note-moves-only = the answer lists moves, which were played from the start
note-tile-directions = the directions are the tiles', not the blank's
note-extra-output = text or boards beside the answer were passed over
note-several-answers = there are several answers, which agree or which `take` chose among
note-misnumbered = the step numbers skip or repeat
note-wrong-count = the stated number of moves is not the path's
note-bad-encoding = some bytes were malformed; `encoding` may need setting (gbk, say)
note-exit-code = the program gave its answer and then exited with an error
note-answer-was-right = the answer printed before the program was stopped is right
note-adapted = the judge found out by trial how to run the program
note-repaired = the program was built from a repaired copy
note-depends-on-earlier = it failed after other cases in one process, and passed in a new one
note-shallow-stand-in = the program has its own goal, and its stand-in is not as deep as the case
note-shared-program = the override makes one program stand for several that the suite asks for
note-stated-optimal = the solver's budget ran out, so the case's `optimal` was trusted
