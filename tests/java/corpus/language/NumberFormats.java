import java.text.*;

public class NumberFormats {
    public static void main(String[] args) throws Exception {
        Lab.show(new DecimalFormat("0.00").format(3.14159), new DecimalFormat("#,###.##").format(1234567.5), new DecimalFormat("000").format(7));
        Lab.show(new DecimalFormat("#.##").format(0.125), new DecimalFormat("#.00").format(0.5), new DecimalFormat("0.0%").format(0.256));
        Lab.show(MessageFormat.format("{0} has {1}", "queue", 12345));
    }
}
