#!/bin/bash
# Runs $1 on the input $2, for $3 seconds over $4 repetitions, in $5 MB, with $6 KB of output. Exits as safeexec does.
language=c
safeexec=$(PATH=.:..:$PATH command -v safeexec.exe safeexec | head -n 1)
user=$(id -u bocajail 2>/dev/null || id -u nobody) group=$(id -g bocajail 2>/dev/null || id -g nobody)
install -m 755 "$1" program && install -m 644 "$2" input.txt || exit 5
install -m 600 -o "$user" /dev/null output.txt && install -m 600 -o "$user" /dev/null errors.txt || exit 4

# The JVM reserves far more addresses than it uses.
addresses=$(($5 * 1024 + 65536))
case $language in
java) command=("$(command -v java)" -XX:+UseSerialGC "-Xmx$(($5 - 256))m" -Xss64m -cp program Main) addresses=64000000 ;;
py3) command=(/usr/bin/python3 program) ;;
*) command=(./program) ;;
esac
"$safeexec" -F256 -u512 -n0 -r"$4" -t"$3" -T$((4 * $3 + 10)) -d"$addresses" -m$(($5 * 1024)) -f"$6" \
    -U"$user" -G"$group" -iinput.txt -ooutput.txt -eerrors.txt -- "${command[@]}"
code=$?
cat output.txt
# Above 10, it is the program's own exit code, which a judge takes for a runtime error.
exit $((code > 10 ? 9 : code))
