import java.util.*;

public class ArrayBasics {
    public static void main(String[] args) throws Exception {
        int numbers[] = {5, 3, 9}, copy[] = numbers.clone();
        String[] names = new String[2];
        double[][] grid = new double[2][3];
        int[][] ragged = {{1}, {2, 3}, {}}, half = new int[2][];
        grid[1][2] = 4;
        Arrays.sort(copy);
        System.arraycopy(numbers, 0, numbers, 1, 2);
        Lab.show(Arrays.toString(numbers), Arrays.toString(copy), Arrays.toString(names), Arrays.deepToString(grid), Arrays.deepToString(ragged));
        Lab.show(half[1], Arrays.toString(Arrays.copyOf(copy, 4)), Arrays.equals(copy, numbers), (new boolean[1])[0], new char[1].length);
    }
}
