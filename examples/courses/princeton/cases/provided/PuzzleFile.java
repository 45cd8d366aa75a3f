import java.io.File;
import java.io.IOException;
import java.util.Scanner;

/** Reads the course's files: a size, and then the rows. */
public final class PuzzleFile {
    public static int[][] read(String name) throws IOException {
        try (Scanner numbers = new Scanner(new File(name))) {
            int size = numbers.nextInt();
            int[][] rows = new int[size][size];
            for (int[] row : rows) {
                for (int column = 0; column < size; column++) row[column] = numbers.nextInt();
            }
            return rows;
        }
    }
}
