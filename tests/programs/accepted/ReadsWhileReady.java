import java.io.*;

public class ReadsWhileReady {
    public static void main(String[] arguments) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int lines = 0;
        while (reader.ready() && reader.readLine() != null) lines++;
        if (lines == 6) System.out.println("no answer");
    }
}
