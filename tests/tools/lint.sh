# Each linter's finding fails scripts/lint.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

for linter in clang-format-19 clang-tidy-19 shellcheck flake8 mypy; do
    # Only `make lint` installs them.
    command -v $linter >/dev/null || skip "there is no $linter"
done
mkdir scripts src
cp "$checkout"/scripts/{lint,tidy} scripts
cp "$checkout"/{.clang-format,.clang-tidy,.flake8} .

# finds LINTER FILE TEXT
finds() {
    printf '%b\n' "$3" >"src/$2"
    fails_with "lint: failed: $1" scripts/lint src
    rm "src/$2"
}

echo 'int one(void) { return 1; }' >src/clean.c
mentions 'scripts/tidy on 1 files' scripts/lint src
finds clang-format-19 spacing.h 'int  two;'
finds scripts/tidy null.c 'int load(int *place) { return place ? 0 : *place; }'
finds shellcheck script '#!/bin/sh\ncd folder'
finds flake8 unused.py 'import os'
finds mypy types '#!/usr/bin/env python3\ncount: int = "one"'
fails_with 'nothing to check' scripts/lint absent
