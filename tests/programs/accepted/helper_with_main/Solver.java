public class Solver {
    public static void main(String[] arguments) { System.out.println(Board.answer()); }
}
