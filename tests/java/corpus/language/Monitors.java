public class Monitors {
    static class Slot {
        Integer value;
        synchronized void put(int next) throws InterruptedException { while (value != null) wait(); value = next; notifyAll(); }
        synchronized int take() throws InterruptedException { while (value == null) wait(); int got = value; value = null; notifyAll(); return got; }
    }

    public static void main(String[] args) throws Exception {
        Slot slot = new Slot();
        Thread giver = new Thread(() -> { try { for (int i = 1; i <= 3; i++) slot.put(i); } catch (InterruptedException e) { Lab.show(e); } });
        giver.start();
        Lab.show(slot.take(), slot.take(), slot.take());
        giver.join();
        Lab.attempt(slot::notify);
        synchronized (slot) { slot.wait(10); }
    }
}
