import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/**
 * Solves a sliding-tile puzzle. The input and output are done; search() is left to write.
 *
 * <p>A board is a list of the tiles row by row, with 0 for the blank.
 */
public class Solver {
    static final class Puzzle {
        final int rows;
        final int columns;
        final List<Integer> start;
        final List<Integer> goal;

        Puzzle(int rows, int columns, List<Integer> start, List<Integer> goal) {
            this.rows = rows;
            this.columns = columns;
            this.start = start;
            this.goal = goal;
        }
    }

    /**
     * Returns every board of a shortest path, from the start to the goal. Returns no boards if
     * there is no path.
     */
    static List<List<Integer>> search(Puzzle puzzle) {
        // TODO: Write the search. This path stops at the start.
        List<List<Integer>> path = new ArrayList<>();
        path.add(puzzle.start);
        return path;
    }

    /** Reads the rows of the start, and then as many rows of the goal. */
    static Puzzle readPuzzle() {
        List<Integer> tiles = new ArrayList<>();
        int lineCount = 0;
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String line = input.nextLine().trim();
            if (!line.isEmpty()) {
                lineCount++;
                for (String word : line.split("\\s+")) {
                    tiles.add(Integer.parseInt(word));
                }
            }
        }
        int rows = lineCount / 2;
        int cells = tiles.size() / 2;
        List<Integer> start = new ArrayList<>(tiles.subList(0, cells));
        List<Integer> goal = new ArrayList<>(tiles.subList(cells, tiles.size()));
        return new Puzzle(rows, cells / rows, start, goal);
    }

    static void printPath(List<List<Integer>> path, int columns) {
        StringBuilder text = new StringBuilder();
        for (int step = 0; step < path.size(); step++) {
            text.append(step == 0 ? "initial" : "step " + step).append('\n');
            List<Integer> board = path.get(step);
            for (int cell = 0; cell < board.size(); cell++) {
                text.append(board.get(cell)).append((cell + 1) % columns == 0 ? '\n' : ' ');
            }
        }
        System.out.print(text);
    }

    public static void main(String[] arguments) {
        Puzzle puzzle = readPuzzle();
        List<List<Integer>> path = search(puzzle);
        if (path == null || path.isEmpty()) {
            System.out.println("no answer");
        } else {
            printPath(path, puzzle.columns);
        }
    }
}
