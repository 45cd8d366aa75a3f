import java.util.Arrays;
import java.util.Scanner;

/** Calls the student's Solver or, with a method's name as the argument, that method of Board. */
public final class Driver {
    public static void main(String[] args) throws Exception {
        Scanner input = new Scanner(System.in);
        int size = input.nextInt();
        int[] start = new int[size * size];
        int[][] rows = new int[size][size];
        for (int cell = 0; cell < start.length; cell++) {
            start[cell] = rows[cell / size][cell % size] = input.nextInt();
        }
        Board board = new Board(rows);
        if (args.length == 0) {
            solve(board);
            return;
        }
        // With reflection, a missing method costs only its own part, and not the whole build.
        Object result = Board.class.getMethod(args[0]).invoke(board);
        if (args[0].equals("twin")) {
            int[] twin = tiles((Board) result);
            require(Arrays.equals(tiles(board), start), "twin() changes its own board");
            require(isOneSwap(start, twin), "twin() must exchange two tiles, and leave the blank");
            // Exactly one of a board and its twin is solvable.
            System.out.println(isSolvable(twin, size) ? "no" : "yes");
        } else {
            System.out.println("h = " + result);
        }
    }

    private static void solve(Board board) {
        Solver solver = new Solver(board);
        if (!solver.isSolvable()) {
            require(solver.moves() == -1, "moves() must be -1 on an unsolvable board");
            require(solver.solution() == null, "solution() must be null on an unsolvable board");
            System.out.println("No solution possible");
            return;
        }
        StringBuilder path = new StringBuilder();
        int moves = -1;
        for (Board step : solver.solution()) {
            path.append(step).append("\n");
            moves++;
        }
        require(solver.moves() == moves, "moves() is " + solver.moves() + ", but solution() has " + moves);
        System.out.print("Minimum number of moves = " + moves + "\n" + path);
    }

    /** The API shows a board's tiles only in its text, after the size. */
    private static int[] tiles(Board board) {
        return Arrays.stream(board.toString().trim().split("\\s+")).skip(1).mapToInt(Integer::parseInt).toArray();
    }

    private static boolean isOneSwap(int[] board, int[] twin) {
        for (int a = 0; a < board.length; a++) {
            for (int b = 0; b < a; b++) {
                int[] swapped = board.clone();
                swapped[a] = board[b];
                swapped[b] = board[a];
                if (board[a] != 0 && board[b] != 0 && Arrays.equals(swapped, twin)) return true;
            }
        }
        return false;
    }

    private static boolean isSolvable(int[] tiles, int size) {
        int total = 0;
        for (int a = 0; a < tiles.length; a++) {
            if (tiles[a] == 0 && size % 2 == 0) total += size - 1 - a / size;
            for (int b = 0; b < a; b++) if (tiles[a] != 0 && tiles[b] > tiles[a]) total++;
        }
        return total % 2 == 0;
    }

    private static void require(boolean holds, String message) {
        if (!holds) throw new AssertionError(message);
    }
}
