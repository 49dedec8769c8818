// Prints the pile from the bottom up.
// verdict: wrong_answer
// smallest: 6 bytes
// cause: wrong order
import java.util.*;

public class BottomFirst {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        String[] names = new String[input.nextInt()];
        for (int card = 0; card < names.length; card++) names[card] = input.next();
        Deque<String> pile = new ArrayDeque<>();
        for (int card = names.length - 1; card >= 0; card--) {
            pile.addFirst(names[card]);
            for (int letter = 1; letter < names[card].length(); letter++) pile.addFirst(pile.removeLast());
        }
        while (!pile.isEmpty()) System.out.println(pile.removeLast());
    }
}
