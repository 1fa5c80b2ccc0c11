# --foundation=gnustep takes the Foundation in autumn-cc's own prefix, here a mock.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

install_in prefix
cc=prefix/bin/autumn-cc
fails_with 'make foundation' $cc --foundation=gnustep -c "$fixtures/features.m"

mkdir prefix/include/Foundation
cat >prefix/include/Foundation/Foundation.h <<'END'
#if GNUSTEP && GNUSTEP_BASE_LIBRARY && GNUSTEP_RUNTIME && _NONFRAGILE_ABI && _NATIVE_OBJC_EXCEPTIONS
int mock_base(void);
#endif
END
echo '#include <stdio.h>
int mock_base(void) { return puts("mock base") < 0; }' >base.c
$cc -shared -fPIC base.c -o prefix/lib/libgnustep-base.so

echo '#import <Foundation/Foundation.h>
int main(void) { return mock_base(); }' >main.m
$cc -Werror --foundation=gnustep -c main.m
$cc -Werror --foundation=gnustep main.o -framework Foundation
prints 'mock base' ./a.out
omits autumn-core readelf --dynamic a.out
prints 'mock base' prefix/bin/autumn run --foundation=gnustep main.m

# The bundled core stays the default beside it.
prints manual prefix/bin/autumn run "$fixtures/features.m"

# A build that names its own Foundation sees none of the core's headers.
cat >own.m <<'END'
#if __has_include(<CoreFoundation/CoreFoundation.h>) || __has_include(<Foundation/NSProxy.h>)
#error its headers are in sight
#endif
int main(void) {}
END
own=("$AUTUMN_PREFIX/bin/autumn-cc" --foundation=none own.m)
"${own[@]}"
omits autumn-core readelf --dynamic a.out
fails_with "in sight" "$AUTUMN_PREFIX/bin/autumn-cc" own.m
fails_with "cannot go with an option that links a Foundation" "${own[@]}" -framework Foundation
