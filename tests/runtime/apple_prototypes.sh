# Code that relies on the prototypes in Apple's documentation compiles and links in each language.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

variant=(-O0 -Wextra)
for language in c c++ objective-c objective-c++; do
    program user -x $language "$sources/user.c" -x none
    ./user
done
