import java.util.*;

public class SeededRandom {
    public static void main(String[] args) throws Exception {
        Random random = new Random(42);
        Lab.show(random.nextInt(), random.nextInt(10), random.nextInt(64), random.nextLong(), random.nextDouble(), random.nextBoolean(), random.nextFloat());
        List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5));
        Collections.shuffle(cards, random);
        Lab.show(cards, Math.random() < 1, UUID.randomUUID().toString().length(), UUID.randomUUID().equals(UUID.randomUUID()));
    }
}
