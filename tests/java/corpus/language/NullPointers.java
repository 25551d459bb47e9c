import java.util.*;

public class NullPointers {
    public static void main(String[] args) throws Exception {
        String text = args.length > 5 ? "" : null;
        try {
            text.length();
        } catch (NullPointerException e) {
            Lab.show(e.getMessage());
        }
        int[] none = null;
        Lab.refused(() -> Lab.show(none.length));
        Lab.refused(() -> { throw null; });
        Lab.refused(() -> { switch (text) { default: } });
        Lab.attempt(() -> Objects.requireNonNull(text, "text is needed"));
    }
}
