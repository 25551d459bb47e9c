public class Patterns {
    public static void main(String[] args) throws Exception {
        for (Object each : new Object[] {"text", 5, 2.5, null, new int[2]}) {
            if (each instanceof String text && text.length() > 2) Lab.show("long string", text.charAt(0));
            else if (each instanceof Integer number) Lab.show(number + 1);
            else if (!(each instanceof Number number)) Lab.show("no number");
            else Lab.show(number.intValue());
        }
        Lab.refused(() -> Lab.show((String) (Object) 5));
    }
}
