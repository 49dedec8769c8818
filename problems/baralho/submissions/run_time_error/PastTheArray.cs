// Starts one past the last card.
// verdict: runtime_error
// smallest: 6 bytes
// cause: PastTheArray.cs:14: This uses an index
using System;
using System.Collections.Generic;

class Program {
    static void Main() {
        var names = new string[int.Parse(Console.ReadLine())];
        for (int i = 0; i < names.Length; i++) names[i] = Console.ReadLine().Trim();
        var pile = new LinkedList<string>();
        for (int i = names.Length; i >= 0; i--) {
            pile.AddFirst(names[i]);
            for (int move = 1; move < names[i].Length; move++) {
                pile.AddFirst(pile.Last.Value);
                pile.RemoveLast();
            }
        }
        Console.WriteLine(string.Join("\n", pile));
    }
}
