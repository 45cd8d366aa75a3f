import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;

/** A* from the board and from its twin at once. Exactly one of the two reaches the goal. */
public final class Solver {
    private record Node(Board board, Node parent, int moves, int priority) {
        Node(Board board, Node parent, int moves) {
            this(board, parent, moves, moves + board.manhattan());
        }
    }

    private final Deque<Board> path = new ArrayDeque<>();

    public Solver(Board start) {
        PriorityQueue<Node> frontier = new PriorityQueue<>(Comparator.comparingInt(Node::priority));
        frontier.add(new Node(start, null, 0));
        frontier.add(new Node(start.twin(), null, 0));
        Node node = frontier.poll();
        for (; !node.board().isGoal(); node = frontier.poll()) {
            for (Board next : node.board().neighbors()) {
                boolean goesBack = node.parent() != null && next.equals(node.parent().board());
                if (!goesBack) frontier.add(new Node(next, node, node.moves() + 1));
            }
        }
        for (; node != null; node = node.parent()) path.push(node.board());
        if (!path.peek().equals(start)) path.clear();
    }

    public boolean isSolvable() {
        return !path.isEmpty();
    }

    public int moves() {
        return path.size() - 1;
    }

    public Iterable<Board> solution() {
        return isSolvable() ? path : null;
    }
}
