# Every construct of the language, and its library.
# shellcheck shell=bash disable=SC2154
source "$(dirname "$0")/../support/smalltalk.sh"

run_tests "$here"/language/*.st
