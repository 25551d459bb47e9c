public class Switches {
    static final int TWO = 2;
    static String name(int number) {
        String text = "";
        switch (number) {
            case 1: text += "one";
            case TWO: text += "two"; break;
            default: text += "other";
            case 'a': text += "letter";
        }
        return text;
    }

    public static void main(String[] args) throws Exception {
        Lab.show(name(1), name(2), name(3), name(97));
        for (String word : new String[] {"go", "skip", "stop", "late"}) {
            switch (word) {
                case "skip": continue;
                case "stop": return;
            }
            Lab.show(word);
        }
    }
}
