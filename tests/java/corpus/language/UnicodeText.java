import java.nio.charset.StandardCharsets;

public class UnicodeText {
    public static void main(String[] args) throws Exception {
        String 问候 = "消息😀é";
        byte[] bytes = 问候.getBytes(StandardCharsets.UTF_8);
        Lab.show(问候.length(), bytes.length, bytes[0], new String(bytes, "UTF-8"), 问候.hashCode(), (int) 问候.charAt(2));
        Lab.show(new StringBuilder(问候).reverse(), 问候.toUpperCase(), Character.isLetter('消'), new String(bytes, 0, 3));
    }
}
