# autumn-cc builds each language, in one step or two, without a warning.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

strict=(-Wall -Wextra -Werror)

autumn-cc "${strict[@]}" "$fixtures/features.m" -framework Foundation
prints manual ./a.out
autumn-cc "${strict[@]}" -fobjc-arc -framework Foundation "$fixtures/features.m"
prints arc ./a.out

# -framework is needed only to link, and does no harm before.
autumn-cc "${strict[@]}" -c "$fixtures/features.m"
autumn-cc "${strict[@]}" -c "$fixtures/features.m" -framework Foundation -o framework.o
cmp features.o framework.o
fails_with NSObject autumn-cc features.o
autumn-cc "${strict[@]}" features.o -framework Foundation
prints manual ./a.out

# Only 2.2 has the entry point objc_alloc.
echo '#import <Foundation/Foundation.h>
id make(void) { return [NSObject alloc]; }' >make.m
mentions objc_alloc autumn-cc -S -o - make.m
omits objc_alloc autumn-cc -S -o - make.m -fobjc-runtime=gnustep-2.0
autumn-cc -fobjc-runtime=gnustep-2.0 "$fixtures/features.m" -framework Foundation
prints manual ./a.out

greeting=("$fixtures/greeter.c" "$fixtures/greeting.mm")
autumn-cc "${strict[@]}" "${greeting[@]}" -framework Foundation
prints hello ./a.out
mentions 'libc++.so' autumn-cc -stdlib=libc++ "${greeting[@]}" -framework Foundation -Wl,--trace
autumn-cc "${strict[@]}" -c "${greeting[@]}"
autumn-c++ "${strict[@]}" greeter.o greeting.o -framework Foundation
prints hello ./a.out

echo '#include <iostream>
int main() { std::cout << "plain"; }' >plain.cpp
autumn-cc "${strict[@]}" plain.cpp
prints plain ./a.out
autumn-cc "${strict[@]}" -x c++ - <plain.cpp
prints plain ./a.out

autumn-cc "${strict[@]}" -x objective-c - -framework Foundation <"$fixtures/features.m"
prints manual ./a.out
omits 'c++' readelf --dynamic a.out

autumn-cc "${strict[@]}" -shared -fPIC "$fixtures/greeting.mm" -framework Foundation -o libgreet.so
autumn-cc "${strict[@]}" "$fixtures/greeter.c" ./libgreet.so
prints hello ./a.out
