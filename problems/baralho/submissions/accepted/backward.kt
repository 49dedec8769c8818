fun main() {
    val count = readln().trim().toInt()
    val names = Array(count) { readln().trim() }
    val pile = ArrayDeque<String>()
    for (i in count - 1 downTo 0) {
        pile.addFirst(names[i])
        repeat(names[i].length - 1) { pile.addFirst(pile.removeAt(pile.size - 1)) }
    }
    println(pile.joinToString("\n"))
}
