#!/usr/bin/env bash
# A snapshot of each released format version, from fixtures/stored.m, still opens whole.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

for stored in "$fixtures"/version-*.heap; do
    fails_with 'Document._undo → Array[0] → block capture → Document' autumn leaks "$stored"
    fails_with 'allocated in' autumn leaks "$stored"
    fails_with '1 weak' autumn leaks "$stored"
    mentions 'Dictionary["the first document"] → Document' autumn heap roots "$stored" Document
    mentions 'has 5 live objects' autumn heap classes "$stored"
done
