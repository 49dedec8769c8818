#!/bin/bash
# Compiles the source $1 into $2, as an unprivileged user. Exits with 0, or with 1 for a compile error.
language=c
safeexec=$(PATH=.:..:$PATH command -v safeexec.exe safeexec | head -n 1)
user=$(id -u bocajail 2>/dev/null || id -u nobody) group=$(id -g bocajail 2>/dev/null || id -g nobody)
mkdir -p build && chown "$user" build || exit 4

case $language in
c) name=main.c command='gcc -O2 -std=gnu99 -fcommon -static main.c -o program -lm' ;;
java) name=Main.java command='javac -J-Xmx512m -encoding UTF-8 Main.java && jar cf program ./*.class' ;;
py3) name=main.py command='python3 -m py_compile main.py && cp main.py program' ;;
*) name=main.cpp command='g++ -O2 -std=gnu++17 -static main.cpp -o program' ;;
esac
install -m 644 "$1" "build/$name" || exit 5
echo "$command" >build/command && chmod 644 build/command
"$safeexec" -F512 -u512 -n0 -t60 -T120 -d64000000 -m2000000 -f200000 -U"$user" -G"$group" -Cbuild /bin/bash command || exit 1
install -m 755 build/program "${2:-run.exe}" || exit 1
