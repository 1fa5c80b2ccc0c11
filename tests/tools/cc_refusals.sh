# autumn-cc says why it cannot build something.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

cp "$fixtures/features.m" .

for option in --dual -fobjc-gc; do
    fails_with "'--gc' cannot go with '--dual'" autumn-cc -c features.m "$option" --gc
    fails_with "'--gc' cannot go with '--dual'" autumn-cc -c features.m -fobjc-gc-only "$option"
done
for option in -fobjc-arc '-Xclang -fobjc-gc'{,-only} -fsanitize=safe-stack --foundation=gnustep; do
    for mode in --gc --dual; do
        # shellcheck disable=SC2086 # Some are two words.
        fails_with "'$option' cannot go with '$mode'" autumn-cc -c features.m $option "$mode"
    done
done
fails_with safe-stack autumn-cc --gc -c features.m -fsanitize=undefined,safe-stack
fails_with "'-Xbarriers' needs '--gc'" autumn-cc -c features.m -Xbarriers word
for option in -fobjc-runtime={gnustep,gnustep-1.9,gcc,objfw,macosx} -f{gnu,next}-runtime; do
    fails_with "'$option' selects an ABI that Autumn cannot load" autumn-cc -c features.m "$option"
done
fails_with "no framework 'AppKit'" autumn-cc features.m -framework AppKit
fails_with "'-framework CoreFoundation' cannot go with '--foundation=gnustep'" \
    autumn-cc features.m -framework CoreFoundation --foundation=gnustep
fails_with "'-framework' needs a value" autumn-cc features.m -framework
fails_with "unknown Foundation 'cocoa'" autumn-cc features.m --foundation=cocoa
fails_with "'-static' cannot go with '--foundation=gnustep'" autumn-cc features.m -static \
    --foundation=gnustep
prints features.m ls

# As in clang, the last choice counts.
prints '' autumn-cc -Werror -fsyntax-only --gc -fobjc-arc -fno-objc-arc features.m
prints '' autumn-cc -Werror -fsyntax-only -fobjc-runtime=gcc -fobjc-runtime=gnustep-2.0 features.m
