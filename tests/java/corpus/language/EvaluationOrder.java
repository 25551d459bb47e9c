import java.util.*;

public class EvaluationOrder {
    static int note(int value) { System.out.print(value + " "); return value; }
    static boolean yes(String name) { System.out.print(name + " "); return true; }

    public static void main(String[] args) throws Exception {
        int i = 1;
        i = i++ + ++i * i--;
        Lab.show(i, note(1) + note(2) * note(3));
        int[] a = {0, 0, 0};
        int k = 0;
        a[k++] = k++;
        a[k] = k = 0;
        Lab.show(Arrays.toString(a), k);
        Lab.show(yes("a") || yes("b"), !yes("c") && yes("d"), !yes("e") & yes("f"), yes("g") && !yes("h") || yes("i"));
    }
}
