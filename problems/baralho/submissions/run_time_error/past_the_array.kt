// Starts one past the last card.
// verdict: runtime_error
// smallest: 6 bytes
// cause: past_the_array.kt:10: The index 2
fun main() {
    val count = readln().trim().toInt()
    val names = Array(count) { readln().trim() }
    val pile = ArrayDeque<String>()
    for (i in count downTo 0) {
        pile.addFirst(names[i])
        repeat(names[i].length - 1) { pile.addFirst(pile.removeAt(pile.size - 1)) }
    }
    println(pile.joinToString("\n"))
}
