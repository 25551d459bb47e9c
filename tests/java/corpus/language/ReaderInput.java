import java.io.*;

public class ReaderInput {
    public static void main(String[] args) throws Exception {
        Lab.show(System.in.read());
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = reader.readLine()) != null; ) Lab.show(line.length(), line);
        Lab.show(System.in.read());
    }
}
