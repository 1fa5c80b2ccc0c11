# Static programs, also position-independent ones, work in each memory mode and order of objects.
# shellcheck disable=SC2154
source "$(dirname "$0")/support/script.sh"

is_static() { omits NEEDED readelf --dynamic "$1" && omits INTERP readelf --segments "$1"; }

for mode in "${modes[@]}"; do
    in_mode "$mode" -O2 -c "$parts"/{main,part}.m
    for kind in -static -static-pie; do
        for order in 'main.o part.o' 'part.o main.o'; do
            read -ra objects <<<"$order"
            next_linkers
            for linker in "${linkers[@]}"; do
                # gold cannot link any static PIE.
                [ "$linker$kind" != gold-static-pie ] || linker=lld
                echo "$mode $kind $order $linker"
                prints '' in_mode "$mode" "$kind" "-fuse-ld=$linker" -Wl,--gc-sections \
                    "${objects[@]}" -framework Foundation -o program
                is_static program
                runs_in_mode "$mode" ./program
            done
        done
    done
done

# malloc's own variables lie among the program's, and must not keep the last block before free room.
cat >cycle.m <<'END'
#import <Foundation/Foundation.h>
#include <autumn/inspect.h>
__attribute__((noinline)) static void drop(int count) {
    @autoreleasepool {
        NSMutableArray *list = [NSMutableArray array];
        for (int i = 0; i < count; i++) [list addObject:@(i)];
        [list addObject:@{@"list" : list}];
    }
}
int main(void) {
    for (int count = 1; count < 300; count += 37) {
        drop(count);
        if (!autumn_collect_cycles()) return 1;
    }
}
END
autumn-cc -static -fobjc-arc cycle.m -framework Foundation -o cycle
./cycle

# Plain clang, with the libraries before the program's own objects.
"${compile[@]}" -static "-L$AUTUMN_PREFIX/lib" -Wl,--whole-archive -lobjc -lautumn-core \
    -Wl,--no-whole-archive "$parts"/{part,main}.m -Xclang -fobjc-weak -lffi -lutf8proc -lm -o plain
prints counted ./plain

# A program that names nothing of the core still has it.
cat >tagged.m <<'END'
#import <Foundation/Foundation.h>
int main(void) { return [@"short" length] != 5; }
END
autumn-cc -static tagged.m -framework Foundation -o tagged
./tagged

# Objective-C++ finds its library, also when the program never throws as C++ does.
cat >catcher.mm <<'END'
#import <Foundation/Foundation.h>
int main() {
    @try { @throw @"thrown"; } @catch (NSString *text) { return [text length] != 6; }
    return 1;
}
END
autumn-cc -c catcher.mm
for link in 'autumn-c++' 'autumn-cc -lstdc++' 'autumn-c++ -stdlib=libc++'; do
    read -ra command <<<"$link"
    "${command[0]}" -static catcher.o "${command[@]:1}" -framework Foundation -o catcher
    ./catcher || fail "$link"
done

in_mode manual -c "$parts/part.m"
in_mode gc -static "$parts/main.m" part.o -framework Foundation -o mixed
fails_with 'a process cannot have both' ./mixed

# Nothing is global in the archives that the shared libraries keep to themselves.
for library in libobjc libautumn-core; do
    names() { nm "$@" --defined-only --format=just-symbols | grep -v -e ':$' -e '^$' | sort; }
    prints '' comm -23 <(names --extern-only "$AUTUMN_PREFIX/lib/$library.a") \
        <(names --dynamic "$AUTUMN_PREFIX/lib/$library.so")
done
