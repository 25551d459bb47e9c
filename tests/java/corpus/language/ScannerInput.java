import java.util.*;

public class ScannerInput {
    public static void main(String[] args) throws Exception {
        Scanner scanner = new Scanner(System.in);
        Lab.show(scanner.nextLine(), scanner.nextInt() + scanner.nextInt(), "[" + scanner.nextLine() + "]", scanner.hasNextInt(), scanner.next());
        while (scanner.hasNextLine()) Lab.show("line", scanner.nextLine());
        Lab.attempt(scanner::nextLine);
    }
}
