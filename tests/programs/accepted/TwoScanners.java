import java.util.Scanner;

class TwoScanners {
    static int[] readBoard() {
        Scanner scanner = new Scanner(System.in);
        int[] tiles = new int[9];
        for (int cell = 0; cell < 9; cell++) tiles[cell] = scanner.nextInt();
        return tiles;
    }

    public static void main(String[] arguments) {
        if (readBoard()[0] == 3 && readBoard()[0] == 1) System.out.println("no answer");
    }
}
