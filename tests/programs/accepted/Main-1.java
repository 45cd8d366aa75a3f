package lab.one;

public class Puzzle {
    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1) + 1;
    }

    public static void main(String[] arguments) {
        if (descend(100000) == 100000) System.out.println("无解");
    }
}
