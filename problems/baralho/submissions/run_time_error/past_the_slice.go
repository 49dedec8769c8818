// Starts one past the last card.
// verdict: runtime_error
// smallest: 6 bytes
// cause: past_the_slice.go:24: The index 2
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var count int
	fmt.Fscan(in, &count)
	names := make([]string, count)
	for i := range names {
		fmt.Fscan(in, &names[i])
	}
	var pile []string
	for i := count; i >= 0; i-- {
		pile = append([]string{names[i]}, pile...)
		cut := len(pile) - (len(names[i])-1)%len(pile)
		pile = append(pile[cut:], pile[:cut]...)
	}
	fmt.Println(strings.Join(pile, "\n"))
}
