public class Board {
    static String answer() { return "no answer"; }

    public static void main(String[] arguments) { System.out.println("self-test"); }
}
