public class ArrayErrors {
    public static void main(String[] args) throws Exception {
        int[] three = new int[3];
        Object names = new String[] {"a"};
        Lab.attempt(() -> three[3] = 1);
        Lab.attempt(() -> Lab.show(three[-1]));
        Lab.attempt(() -> Lab.show(new int[three[0] - 2]));
        Lab.show(names instanceof Object[], names instanceof String[], names instanceof Integer[], three.getClass().getSimpleName());
    }
}
