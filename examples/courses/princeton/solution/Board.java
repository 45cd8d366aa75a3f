import java.util.*;

public record Board(int size, List<Integer> tiles) {
    static Board of(int[][] rows) {
        return new Board(rows.length, Arrays.stream(rows).flatMapToInt(Arrays::stream).boxed().toList());
    }

    boolean isGoal() {
        for (int cell = 1; cell < tiles.size(); cell++) if (tiles.get(cell - 1) != cell) return false;
        return true;
    }

    List<Board> neighbors() {
        List<Board> boards = new ArrayList<>();
        int blank = tiles.indexOf(0);
        for (int cell = 0; cell < tiles.size(); cell++) {
            if (Math.abs(cell / size - blank / size) + Math.abs(cell % size - blank % size) != 1) continue;
            List<Integer> moved = new ArrayList<>(tiles);
            Collections.swap(moved, cell, blank);
            boards.add(new Board(size, moved));
        }
        return boards;
    }

    @Override public String toString() {
        StringBuilder text = new StringBuilder(size + "\n");
        for (int cell = 0; cell < tiles.size(); cell++) {
            text.append(" ").append(tiles.get(cell)).append(cell % size == size - 1 ? "\n" : " ");
        }
        return text.toString();
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Board.of(PuzzleFile.read(args[0])).neighbors());
    }
}
