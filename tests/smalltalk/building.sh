# The ways to build Smalltalk, and files as people save them.
# shellcheck shell=bash disable=SC2154
source "$(dirname "$0")/../support/smalltalk.sh"

cat >base.st <<'END'
Object subclass: Base [
    | count +made |
    init [ count := 1. made := 'made' ]
    count [ ^count ]
    scale: factor [ ^count * factor ]
]
END
cat >main.st <<'END'
Base subclass: Derived [
    count [ ^super count + 1 ]
]
Object subclass: SmalltalkTool [
    run [ ETTranscript show: Derived new count; space; show: 'é
' size; space; show: (1 << 64); space; show: NSGarbageCollector defaultCollector notNil; cr ]
]
END
collected='2 2 18446744073709551616 true' counted='2 2 18446744073709551616 false'

prints "$collected" autumn run main.st base.st
prints "$counted" autumn run -fobjc-arc main.st base.st

# Files that are compiled together see each other's variables.
echo 'Base extend [ + load [ ETTranscript show: made; show: self new both; cr ] both [ ^{count. made} ] ]' >more.st
mentions "(1 'made')" autumn run main.st more.st base.st

# One at a time, with the usual names and dependencies.
echo '#define UNUSED' >some.h
echo "<import: 'some.h'>" >>base.st
prints '' autumn-cc -Wall -Wextra -pedantic -Werror -Dmade=1 -DDerived=2 -c -MMD main.st base.st
mentions 'base.o: base.st' cat base.d
mentions some.h cat base.d
autumn-cc --gc main.o base.o -framework Foundation -o apart
prints "$collected" ./apart
fails_with _OBJC_CLASS_Base autumn-cc main.st -lm

autumn-cc -O2 -shared -fPIC base.st -o libbase.so
autumn-cc -O2 main.st -L. -lbase "-Wl,-rpath,$scratch" -o shared
prints "$collected" ./shared

autumn-cc -O2 -static main.st base.st -o static
prints "$collected" ./static
autumn-cc -O2 -no-pie -fno-pic -fobjc-arc main.st base.st -o fixed
prints "$counted" ./fixed

# A program with no Smalltalk does not load its library.
echo 'int main(void) {}' >plain.m
autumn-cc plain.m -framework Foundation -o plain
omits smalltalk ldd plain

# Objective-C may have its own main, and be compiled apart. A send to super has no types of its own.
cat >Base.h <<'END'
#import <Foundation/Foundation.h>
@interface Base : NSObject
- (double)scale:(double)factor;
@end
END
cat >user.m <<'END'
#import "Base.h"
@interface Overriding : Base
@end
@implementation Overriding
- (double)scale:(double)factor { return [super scale:factor] + 1; }
@end
@interface Inheriting : Base
@end
@implementation Inheriting
- (double)half { return [super scale:0.5]; }
@end
int main(void) {
    printf("%g ", [[Overriding new] scale:1.5]);
    fflush(stdout);
    printf("%g\n", [[Inheriting new] half]);
}
END
autumn-cc --gc -c user.m
autumn-cc user.o base.st main.st -o user
fails_with 'must <import:> the header that declares it' ./user
echo "<import: 'Base.h'>" >>base.st
autumn-cc user.o base.st main.st -o user
prints '2.5 0.5' ./user

folder=$'my "files", été $(date) %s\\'
mkdir "$folder"
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' main.st; } >"$folder/ma în.st"
prints "$collected" autumn run "$folder/ma în.st" base.st
echo 'Object subclass: SmalltalkTool [ run [ nil ifNil: [3 oops] ] ]' >"$folder/oops.st"
fails_with "$folder/oops.st:1: 3 does not understand #oops" autumn run "$folder/oops.st"
cp main.st 'a;b.st'
fails_with 'because of its semicolon' autumn run 'a;b.st' base.st

prints "$(cat "$here/auction.txt")" autumn run "$checkout"/examples/auction/*.{st,m}
prints "$(cat "$here/auction.txt")" autumn run -O2 -fobjc-arc "$checkout"/examples/auction/*.{st,m}
