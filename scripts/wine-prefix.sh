#!/usr/bin/env bash
# Prepares a Wine prefix (target/wine, or the one named) with a Windows GCC, Python and Node, where students have them.
# Needs wine, gcc-mingw-w64-x86-64 and micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
WINEPREFIX=$(realpath -m "${1:-target/wine}")
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
drive=$WINEPREFIX/drive_c
tools=$PWD/target/ci-windows

[[ -f $tools/python.exe ]] || micromamba create -qy -p "$tools" --platform win-64 -c conda-forge m2w64-gcc python
wine wineboot --init
[[ -f $drive/nodejs/node.exe ]] || micromamba create -qy -p "$drive/nodejs" --platform win-64 -c conda-forge nodejs=20
wine winecfg /v win10
# Wine's debugger would open on each crash.
wine reg add 'HKLM\Software\Microsoft\Windows NT\CurrentVersion\AeDebug' /v Debugger /d '' /f
mkdir -p "$drive/Program Files (x86)/Dev-Cpp"
[[ -d $drive/Python3 ]] || cp -r "$tools" "$drive/Python3"
[[ -d "$drive/Program Files (x86)/Dev-Cpp/MinGW64" ]] || mv "$drive/Python3/Library/mingw-w64" "$drive/Program Files (x86)/Dev-Cpp/MinGW64"

# Wine 8 lacks this library, which Rust's programs import.
if [[ ! -f $drive/windows/system32/bcryptprimitives.dll ]]; then
    x86_64-w64-mingw32-gcc -shared -x c - -o "$drive/windows/system32/bcryptprimitives.dll" -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
C
fi
echo "WINEPREFIX=$WINEPREFIX wine gabarito.exe doctor"
