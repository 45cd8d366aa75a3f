import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public final class Board {
    private final int size;
    private final int[] tiles;

    public Board(int[][] rows) {
        this(rows.length, Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray());
    }

    private Board(int size, int[] tiles) {
        this.size = size;
        this.tiles = tiles;
    }

    public int dimension() {
        return size;
    }

    public int hamming() {
        int count = 0;
        for (int cell = 0; cell < tiles.length; cell++) if (tiles[cell] != 0 && tiles[cell] != cell + 1) count++;
        return count;
    }

    public int manhattan() {
        int sum = 0;
        for (int cell = 0; cell < tiles.length; cell++) if (tiles[cell] != 0) sum += distance(cell, tiles[cell] - 1);
        return sum;
    }

    public boolean isGoal() {
        return hamming() == 0;
    }

    public Board twin() {
        int first = blank() < size ? size : 0;
        return swapped(first, first + 1);
    }

    public Iterable<Board> neighbors() {
        List<Board> boards = new ArrayList<>();
        int blank = blank();
        for (int cell = 0; cell < tiles.length; cell++) if (distance(cell, blank) == 1) boards.add(swapped(cell, blank));
        return boards;
    }

    @Override public boolean equals(Object other) {
        return other instanceof Board && Arrays.equals(tiles, ((Board) other).tiles);
    }

    @Override public int hashCode() {
        return Arrays.hashCode(tiles);
    }

    @Override public String toString() {
        StringBuilder text = new StringBuilder(size + "\n");
        for (int cell = 0; cell < tiles.length; cell++) {
            text.append(" ").append(tiles[cell]).append(cell % size == size - 1 ? "\n" : " ");
        }
        return text.toString();
    }

    private int blank() {
        int cell = 0;
        while (tiles[cell] != 0) cell++;
        return cell;
    }

    private int distance(int a, int b) {
        return Math.abs(a / size - b / size) + Math.abs(a % size - b % size);
    }

    private Board swapped(int a, int b) {
        int[] copy = tiles.clone();
        copy[a] = tiles[b];
        copy[b] = tiles[a];
        return new Board(size, copy);
    }
}
