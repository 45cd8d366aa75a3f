public class Hog {
    public static void main(String[] arguments) {
        byte[][] blocks = new byte[512][];
        for (int i = 0; i < blocks.length; i++) blocks[i] = new byte[1 << 20];
    }
}
