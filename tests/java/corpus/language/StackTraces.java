public class StackTraces {
    static class OrderException extends Exception {
        OrderException(String message, Throwable cause) { super(message, cause); }
    }
    static void parse(String text) throws OrderException {
        try {
            Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new OrderException("bad order", e);
        }
    }

    public static void main(String[] args) throws Exception {
        try {
            parse("x");
        } catch (OrderException e) {
            e.printStackTrace();
            Lab.show(e.getCause().getMessage(), e.getStackTrace()[0].getMethodName(), new RuntimeException(e).getMessage());
        }
    }
}
