import java.util.*;

public class QueuesAndStacks {
    public static void main(String[] args) throws Exception {
        Deque<Integer> deque = new ArrayDeque<>();
        Queue<Integer> heap = new PriorityQueue<>(Comparator.reverseOrder());
        Stack<Integer> stack = new Stack<>();
        for (int each : new int[] {3, 9, 1, 7, 5}) { deque.push(each); heap.offer(each); stack.push(each); }
        Lab.show(deque.toString(), heap.toString(), stack.toString(), deque.pollLast(), deque.peek(), heap.poll(), heap.poll(), stack.pop(), stack.peek());
        Lab.attempt(() -> new LinkedList<String>().removeFirst());
    }
}
