import java.util.*;

public class Solver {
    public static void main(String[] args) throws Exception {
        Board start = Board.of(PuzzleFile.read(args[0]));
        Map<Board, Board> parents = new HashMap<>();
        parents.put(start, null);
        Deque<Board> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty() && !queue.peek().isGoal()) {
            Board board = queue.poll();
            for (Board next : board.neighbors()) {
                if (parents.containsKey(next)) continue;
                parents.put(next, board);
                queue.add(next);
            }
        }
        if (queue.isEmpty()) {
            System.out.println("No solution possible");
            return;
        }
        Deque<Board> path = new ArrayDeque<>();
        for (Board board = queue.peek(); board != null; board = parents.get(board)) path.push(board);
        System.out.println("Minimum number of moves = " + (path.size() - 1));
        path.forEach(System.out::println);
    }
}
