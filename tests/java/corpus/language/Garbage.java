public class Garbage {
    static class Node { Node next; int value; long[] ballast = new long[40]; }

    public static void main(String[] args) throws Exception {
        Node kept = null;
        for (int i = 0; i < 6000; i++) {
            Node node = new Node();
            node.value = i;
            if (i % 1000 == 0) { node.next = kept; kept = node; }
        }
        for (; kept != null; kept = kept.next) Lab.show(kept.value);
    }
}
