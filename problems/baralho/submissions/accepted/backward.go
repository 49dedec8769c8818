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
	for i := count - 1; i >= 0; i-- {
		pile = append([]string{names[i]}, pile...)
		cut := len(pile) - (len(names[i])-1)%len(pile)
		pile = append(pile[cut:], pile[:cut]...)
	}
	fmt.Println(strings.Join(pile, "\n"))
}
