#!/bin/sh
# Records the generic MIR of two programs, and what llc selects for it.
# CLANG and LLC name clang 19 and a release llc 21.
set -eu
cd "$(dirname "$0")"

record() {
  target=$1 cflags=$2 flags=$3
  for program in integer memory; do
    # clang's own list of features is dropped, so that only the flags decide.
    ir=$(${CLANG:-clang-19} -O2 -fno-discard-value-names $cflags -S -emit-llvm -o - "../dags/src/$program.c" |
      sed -E 's/ "target-(cpu|features)"="[^"]*"//g')
    llc="${LLC:-llc-21} -O2 -global-isel -simplify-mir $flags"
    echo "$ir" | $llc -stop-before=instruction-select >"$target/$program.mir"
    echo "$ir" | $llc -stop-after=instruction-select | sed '1,/^\.\.\./d' >"$target/$program.selected"
  done
}

record riscv64 "--target=riscv64 -march=rv64imafd_zba_zbb_zbs -mabi=lp64d" \
  "-mcpu=generic-rv64 -mattr=+m,+a,+f,+d,+zba,+zbb,+zbs"
record aarch64 --target=aarch64-linux-gnu "-mcpu=generic -mattr=+neon"
