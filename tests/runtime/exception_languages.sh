# Whichever of Objective-C, Objective-C++ and C++ throws, passes on and catches, the right handler
# runs and each cleanup runs once, with either C++ library, linked or arriving only by dlopen.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

check_library() {
    local stdlib=$1 libraries=("${@:2}")
    build -fPIC -c "-stdlib=$stdlib" "$sources"/{objcxx.mm,cxx.cc}
    program linked objc.o matrix.o main.o objcxx.o cxx.o "${libraries[@]}"
    ./linked
    library plugin objc.o matrix.o objcxx.o cxx.o "${libraries[@]}"
    ./host ./libplugin.so
}

check() {
    build -fPIC -c "$sources"/{objc.m,matrix.c,main.c}
    program host "$sources/host.m"
    check_library libstdc++ -lstdc++
    check_library libc++ -lc++ -lc++abi
}

for_each_variant check
