# An installed tree works wherever it is, and wins over GCC's libobjc.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

[ -e "$("$CLANG" -print-file-name=libobjc.so)" ] || fail "GCC's libobjc is not installed"

install_in prefix
export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig
# shellcheck disable=SC2046 # The flags are meant to be split.
"$CLANG" -Werror -fobjc-arc "$fixtures/features.m" $(pkg-config --cflags --libs autumn-core)
prints arc ./a.out
mentions "libobjc.so.4.6 => $scratch/prefix/lib/" ldd a.out

# libobjc.pc is what gnustep-make reads, so it must not bring the core classes.
pkg-config 'libobjc >= 2'
omits core pkg-config --cflags --libs libobjc
echo '#include <objc/runtime.h>
int main(void) {
    int captured = 1;
    int (^block)(void) = ^{ return captured; };
    __weak id weak = block;
    return !weak || block() != 1;
}' >bare.m
# shellcheck disable=SC2046
"$CLANG" -Werror -fobjc-arc bare.m $(pkg-config --cflags --libs libobjc)
./a.out
PKG_CONFIG_PATH=$AUTUMN_PREFIX/lib/pkgconfig pkg-config --exists autumn-core

moved="$scratch/déjà vu, again"
mv prefix "$moved"
ln -s "$moved/bin/autumn-c++" linked-c++
cp "$fixtures/features.m" "$moved/été, 1.m"
./linked-c++ -Werror "$moved/été, 1.m" -framework Foundation -o "$moved/été, 1"
prints manual "$moved/été, 1"
mentions "libobjc.so.4.6 => $moved/lib/" ldd "$moved/été, 1"
prints arc "$moved/bin/autumn" run -fobjc-arc "$moved/été, 1.m"
"$moved/bin/autumn-cc" --gc "$fixtures/collected_objects.m" -framework Foundation -o collected
prints collected ./collected
mentions "libautumn-core.so.0 => $moved/lib/" ldd collected
mentions "libobjc.so.4.6 => $moved/lib/" ldd "$moved/lib/libautumn-core.so"

mv "$moved" 'a b'
# pkg-config escapes the space, for a shell that reads its output as make's does.
flags=$(PKG_CONFIG_PATH="$scratch/a b/lib/pkgconfig" pkg-config --cflags --libs autumn-core)
make --silent --file=- <<<"all: ; $CLANG -Werror -fobjc-arc '$fixtures/features.m' $flags"
prints arc ./a.out
mentions "libobjc.so.4.6 => $scratch/a b/lib/" ldd a.out

mv 'a b' a:b
fails_with 'because of its colon' a:b/bin/autumn-cc "$fixtures/features.m"

HOME=$scratch/home install_in \~/autumn
mentions autumn home/autumn/bin/autumn --version
DESTDIR=$scratch/stage install_in "$scratch/final"
mentions autumn "stage$scratch/final/bin/autumn" --version
[ ! -e final ] || fail "a staged install wrote to its prefix"

fails_with 'white space' "$checkout/scripts/install" --foundation "$AUTUMN_PREFIX" 'two words'
[ ! -e 'two words' ] || fail "a refused prefix was filled"
