// Breadth-first search. It is right, but reads the start alone, as nine digits: see overrides.yaml.
import java.util.*;

public class Puzzle {
    public static void main(String[] args) {
        String start = new Scanner(System.in).next(), goal = "123804765";
        Map<String, String> next = new HashMap<>(Map.of(goal, ""));
        Deque<String> queue = new ArrayDeque<>(List.of(goal));
        while (!queue.isEmpty() && !next.containsKey(start)) {
            String board = queue.remove();
            int blank = board.indexOf('0');
            for (int cell = 0; cell < 9; cell++) {
                if (Math.abs(cell / 3 - blank / 3) + Math.abs(cell % 3 - blank % 3) != 1) continue;
                char[] tiles = board.toCharArray();
                tiles[blank] = tiles[cell];
                tiles[cell] = '0';
                if (next.putIfAbsent(new String(tiles), board) == null) queue.add(new String(tiles));
            }
        }
        if (start.length() != 9) throw new IllegalArgumentException("expected nine digits");
        if (!next.containsKey(start)) System.out.println("No solution");
        int step = 0;
        for (String board = start; next.containsKey(board); board = next.get(board))
            System.out.println("第" + step++ + "步 " + board);
    }
}
