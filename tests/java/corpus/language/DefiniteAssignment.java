public class DefiniteAssignment {
    public static void main(String[] args) throws Exception {
        int a, b, c;
        final String word;
        if (args.length > 0 && (a = args.length) > 1) Lab.show(a);
        try { b = Integer.parseInt(args[1]); } catch (NumberFormatException e) { return; } finally { c = 3; }
        switch (b) { case 1: word = "one"; break; default: word = "many"; }
        while (true) { a = 9; break; }
        Runnable tell = () -> Lab.show(word);
        tell.run();
        Lab.show(a, b, c);
    }
}
