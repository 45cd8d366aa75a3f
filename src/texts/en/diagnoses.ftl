### The likely causes of failures, and where to look for each.
### A `sign-` text gives the cause with its evidence, and `by-hand` is the advice without a program.

## Shares of the boards, such as "2 of the 5 answered boards"

share-all =
    { $whole ->
        [1] the one { $kind }
        [2] both { $kind }
       *[other] all { $whole } { $kind }
    }
share-some = { $part } of the { $whole } { $kind }
kind-board =
    { $count ->
        [one] board
       *[other] boards
    }
kind-answered-board = answered { kind-board }
kind-equally-easy-board = equally easy { kind-board }
kind-failed-board = failed { kind-board }
kind-such-board = such { kind-board }
kind-unsolvable-board = unsolvable { kind-board }
kind-unsolved-board = unsolved { kind-board }

## Failures that begin at a depth

right-until-depth = right on { $shallow } of depth 1 to { $up_to }, { $outcome } on { $deep } from depth { $from }
answers-until-depth = an answer on { $shallow } of depth 1 to { $up_to }, { $outcome } on { $deep } from depth { $from }
outcome-no-answer = `no answer`
outcome-time = out of time
outcome-memory = out of memory
outcome-time-or-memory = out of time or memory

## makes-no-move

diagnosis-makes-no-move-title = every path stops at the start board
diagnosis-makes-no-move-advice = If this is the starter code, write its function `search`. It must return every board from the start to the goal, or say that there is no path. Otherwise, look for a search that ends at once, or a path that is not followed back from the goal.
diagnosis-makes-no-move-by-hand = Compare your answer with the evidence below.
sign-makes-no-move = It prints the start and makes no move on { $boards }.

## ignores-input

diagnosis-ignores-input-title = the board that was given is not the one that is solved
diagnosis-ignores-input-advice = Look for a board that is written in the source or shuffled at random, and check that the search starts from the board that was read. Check too that the program reads its input in the form that the assignment asks for.
diagnosis-ignores-input-by-hand = Begin each path at the start board of its own case.
sign-ignores-input = It probably does not solve the board that it is given: { $sign }.
sign-echoes = it only repeats its input on { $boards } not within a move of the goal
sign-one-start = its path begins at { $board } for { $starts } different starts
sign-unrelated-starts = its path begins at an unrelated board for { $starts } different starts
sign-same-answer = it prints the same answer for { $starts } different starts
sign-always-no-answer = it says `no answer` at once for all { $starts } different starts

## prints-search-order

diagnosis-prints-search-order-title = the boards that were searched are given as the path
diagnosis-prints-search-order-advice = Look for printing inside the search loop, or of the closed list. Keep each board's parent, and follow the parents back from the goal.
diagnosis-prints-search-order-by-hand = List only the boards on the way from start to goal.
sign-prints-search-order = It probably prints the boards in the order of its search, not the path: on { $count } { kind-board }, each illegal step goes back to a branch from an earlier board.

## counts-blank

diagnosis-counts-blank-title = the heuristic counts the blank as a tile
diagnosis-counts-blank-advice = Look at the heuristic's loop over the cells, and skip the blank. One move shifts a tile and the blank, so counting both overestimates.
diagnosis-counts-blank-by-hand = Leave the blank out when you work out h.
sign-counts-blank = Its heuristic probably counts the blank: on { $boards }, counting it gives that answer.
sign-misplaced-with-blank = Its heuristic probably counts the blank: all { $count } values are the number of misplaced tiles with the blank as a tile.
sign-manhattan-with-blank = Its heuristic probably counts the blank: all { $count } values are Manhattan distance with the blank as a tile.

## ignores-g

diagnosis-ignores-g-title = the search goes by h alone
diagnosis-ignores-g-advice = Look at what the frontier is ordered by. A* takes the least g + h, where g counts the moves from the start. By h alone it is a greedy search.
diagnosis-ignores-g-by-hand = Always expand a board with the least g + h.
sign-ignores-g = Its priority probably leaves out g: on { $boards }, it always expands the board of least h.

## expands-twice

diagnosis-expands-twice-title = a board is expanded twice
diagnosis-expands-twice-advice = Keep a set of the expanded boards, and test it when a board is taken from the frontier, as two copies may wait there. The set must compare tiles, not addresses.
diagnosis-expands-twice-by-hand = Pass over a board that you have expanded before.
sign-expands-twice = It expands a board twice: on { $boards }, the trace is right but for its repeats.

## row-wrap

diagnosis-row-wrap-title = the blank moves off one edge and comes back at the other
diagnosis-row-wrap-advice = Look at the bounds of the blank's moves. Left and right must test its column, not only that the index is in range. Test for an index below 0 too, which may raise no error.
diagnosis-row-wrap-by-hand = At the end of a row, the blank cannot move on to another row.
sign-row-wrap = Its moves probably wrap round the edges: on { $count } { kind-board }, the blank leaves one edge for the opposite one.

## fixed-goal

diagnosis-fixed-goal-title = the paths lead to another goal
diagnosis-fixed-goal-advice = Look for a goal that is written in the source: in the goal test, and in the heuristic's table of where each tile belongs.
diagnosis-fixed-goal-by-hand = Compare the last board of each path with its case's goal.
sign-goal-of-other-parity = It probably heads for a goal of the other parity: it solves no solvable board, and on an unsolvable one its path ends at { $end }.
sign-own-goal = It probably heads for a goal of its own: on { $count } { kind-board } with another goal, its path ends at { $end }.
sign-one-goal = It probably has one goal built in: right on { $count } { kind-board } for that goal, wrong on { $others } for others.
sign-goal-on-trial-boards = It has a goal built in: on trial boards, it heads for { $goal }.

## wrong-parity

diagnosis-wrong-parity-title = the test for unsolvable boards is wrong
diagnosis-wrong-parity-advice = Look at the solvability test. Count the inversions without the blank, add the blank's row only where the width is even, and compare the start's parity with the goal's.
diagnosis-wrong-parity-by-hand = Only the parity of the start and of the goal shows whether a path exists.
sign-wrong-parity = Its solvability test is probably wrong: `no answer` on all { $count } { kind-board } that can be solved but whose { $sum } { $rule }.
sum-inversions = inversions
sum-with-row = inversions plus the blank's row (from 0)
sum-with-blank = inversions, with the blank as a tile,
refuses-odd = are odd, whatever the goal
refuses-even = are even, whatever the goal
refuses-different = differ in parity from the goal's
refuses-same = agree in parity with the goal's

## never-exits

diagnosis-never-exits-title = the program goes on after it has answered
diagnosis-never-exits-advice = Look for a missing return or break after the path is printed, and for a loop or a pause at the program's end.
diagnosis-never-exits-by-hand = { diagnosis-makes-no-move-by-hand }
sign-never-exits = It probably goes on after it has answered: on { $boards } that it ran on, it printed its answer and then had to be stopped.
sign-retracts-path = It probably goes on after it has answered: on { $boards } that it ran on, it printed its answer and then `no answer`.

## not-shortest-search

diagnosis-not-shortest-search-title = the paths are much longer than they need to be
diagnosis-not-shortest-search-advice = Look for a stack where a queue belongs, or a priority that leaves out the moves made so far. Breadth-first search, A* and IDA* find shortest paths.
diagnosis-not-shortest-search-by-hand = Step through your path beside a shortest one, to see where the two part.
sign-not-shortest-search = Its search is probably greedy or depth-first: too long on { $boards }, at worst { $moves } moves where { $depth } would do.

## overestimates

diagnosis-overestimates-title = some paths take a detour
diagnosis-overestimates-advice = Look for a heuristic that counts the blank, measures along the flat list or has a weight, and for a search that keeps the first way to a board when it later finds a shorter one. The priority must count each move made so far in full, and IDA* must raise its bound by the least that it can.
diagnosis-overestimates-by-hand = { diagnosis-not-shortest-search-by-hand }
sign-overestimates = Its heuristic probably overestimates, or it settles for the first way to a board: at most { $excess } moves too long on { $boards }, and on none below depth { $depth }.

## gives-up

diagnosis-gives-up-title = boards that need many moves are given up
diagnosis-gives-up-advice = Look for a cap on nodes, depth, steps or time. Reaching it does not show that there is no path: only parity or an exhausted search does. With no cap, look for two boards that count as the same in the visited set.
diagnosis-gives-up-by-hand = { diagnosis-wrong-parity-by-hand }
sign-gives-up = It probably gives up at a cap on nodes or depth: { $evidence }.

## too-slow

diagnosis-too-slow-title = the search is too slow for boards that need many moves
diagnosis-too-slow-advice = Look for a list where a hash set or a heap belongs, a missing set of visited boards, deep copies, or a weak heuristic. Manhattan distance beats misplaced tiles.
diagnosis-too-slow-by-hand = { diagnosis-makes-no-move-by-hand }
sign-too-slow = Its search is probably too costly for deep boards: { $evidence }.

## start-is-goal

diagnosis-start-is-goal-title = a board that is solved already is not recognised
diagnosis-start-is-goal-advice = Look for a goal test that only new boards get, and for an empty path that is taken for no path. Test the start before the search begins.
diagnosis-start-is-goal-by-hand = { diagnosis-makes-no-move-by-hand }
sign-start-is-goal = It probably overlooks a start that is the goal: { $verdict } on { $solved }, but right on { $easy } that come next in depth.

## no-parity-check

diagnosis-no-parity-check-title = unsolvable boards are not recognised
diagnosis-no-parity-check-advice = Before searching, compare the parity of the start's inversions with the goal's (where the width is even, add the blank's row), and print `no answer` if they differ.
diagnosis-no-parity-check-by-hand = { diagnosis-wrong-parity-by-hand }
sign-no-parity-check = It probably has no parity test: on { $boards } it searched, and gave no answer that could be read.
