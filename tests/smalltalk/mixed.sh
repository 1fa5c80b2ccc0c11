# Smalltalk, Objective-C and C call and subclass each other.
# shellcheck shell=bash disable=SC2154
source "$(dirname "$0")/../support/smalltalk.sh"

run_tests "$here"/mixed/*.{st,m,c}
