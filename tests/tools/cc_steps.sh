# autumn-cc links only when clang would, and answers questions as clang does.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

cp "$fixtures/features.m" .

prints "$(versions)" autumn-cc --version
prints "$("$CLANG" -dumpmachine)" autumn-cc -dumpmachine
mentions 'clang version' autumn-cc -v -I folder -framework Foundation
mentions --foundation=gnustep autumn-cc --help
mentions --gc autumn-cc --help
fails_with 'no input files' autumn-cc

mentions '@interface NSObject' autumn-cc -Werror -E features.m
mentions __BLOCKS__ autumn-cc -Werror -E -dM - </dev/null
mentions NSObject.h autumn-cc -Werror -M features.m
mentions NSObject.h autumn-cc -Werror -MM features.m
prints '' autumn-cc -Werror -fsyntax-only features.m
prints '' autumn-cc -Werror -S features.m
prints '' autumn-cc -Werror -c features.s
prints '' autumn-cc -Werror -r features.o -o partial.o
echo '#import <Foundation/Foundation.h>' >prefix.h
prints '' autumn-cc -Werror -x objective-c-header prefix.h -o prefix.pch
echo 'int plain(void);' >plain.h
prints '' autumn-cc -Werror plain.h -o plain.pch
[ ! -e a.out ] || fail "a step that does not link made a program"

# An option's value is not an option, whatever it looks like.
autumn-cc -Werror -MD -MF rules -MT -c -Xlinker -E features.m -framework Foundation
prints manual ./a.out
mentions '-c: features.m' cat rules

cp features.m ./-dash.m
autumn-cc -Werror -framework Foundation -o dash -- -dash.m
prints manual ./dash

mkdir -p own/Foundation
echo 'found first' >own/Foundation/Foundation.h
mentions 'found first' autumn-cc -E -I own -x objective-c prefix.h

mock other-clang 'echo "other clang: $*"'
mentions 'other clang:' env AUTUMN_CLANG="$scratch/mocks/other-clang" autumn-cc -c features.m
mentions 'clang version' env AUTUMN_CLANG=autumn-cc autumn-cc --version
fails_with "cannot run 'absent-clang'" env AUTUMN_CLANG=absent-clang autumn-cc -c features.m
