// Starts one past the last card.
// verdict: runtime_error
// smallest: 6 bytes
// cause: ArrayIndexOutOfBoundsException at PastTheArray.java:14
import java.util.*;

public class PastTheArray {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        String[] names = new String[input.nextInt()];
        for (int card = 0; card < names.length; card++) names[card] = input.next();
        Deque<String> pile = new ArrayDeque<>();
        for (int card = names.length; card >= 0; card--) {
            pile.addFirst(names[card]);
            for (int letter = 1; letter < names[card].length(); letter++) pile.addFirst(pile.removeLast());
        }
        System.out.println(String.join("\n", pile));
    }
}
