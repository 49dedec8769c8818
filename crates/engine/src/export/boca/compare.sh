#!/bin/bash
# Holds the output in $1 against the answer in $2. Exits with 4 (yes), 5 (presentation error) or 6 (no).
any_case=0 exact=1 blank_line=0 inside=0 absolute=-1 relative=-1
[[ -r $1 && -r $2 ]] || exit 43
export LC_ALL=C

# One word to a line; with `inside`, a decimal is a word even within another.
words() {
    tr -s '[:space:]' '\n' <"$1" | if ((inside)); then sed -E 's/-?[0-9]+\.[0-9]+/\n&\n/g'; else cat; fi | sed '/^$/d' |
        if ((any_case)); then LC_ALL=C.UTF-8 sed 's/.*/\L&/'; else cat; fi
}
spacing() { sed -E 's/[^[:space:]]+/w/g' "$1"; }

if ! paste <(words "$1") <(words "$2") | awk -F'\t' -v absolute="$absolute" -v relative="$relative" '
    function size(x) { return x < 0 ? -x : x }
    function is_number(word) { return word ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/ }
    $1 "" == $2 "" { next }
    !is_number($1) || !is_number($2) || absolute < 0 && relative < 0 { exit 1 }
    { error = size($1 - $2) - 1e-15 * size($2); if (error > absolute + 0 && error > relative * size($2)) exit 1 }'; then
    echo "Wrong answer"
    exit 6
elif ((!exact)) || cmp -s <(spacing "$1") <(spacing "$2") || { ((blank_line)) && cmp -s <(spacing "$1") <(spacing "$2" && echo); }; then
    echo "Right"
    exit 4
fi
echo "The right words, with other whitespace"
exit 5
