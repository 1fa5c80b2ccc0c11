# Options, compilation databases, the bytes outside edits, and writing all files or none.
# shellcheck shell=bash
source "$(dirname "$0")/../support/migrating.sh"

omits libclang ldd "$AUTUMN_PREFIX/bin/autumn"
fails_with 'needs files' autumn migrate
fails_with "go after '--'" autumn migrate -O2 a.m
fails_with 'takes arc or gc' autumn migrate --to java a.m
fails_with 'cannot go with' autumn migrate --write --check a.m
fails_with "cannot read 'absent.m'" autumn migrate absent.m
fails_with compile_commands.json autumn migrate -p .

mkdir -p project/{build,include} && cd project || exit
name='café one.m'
start='\xef\xbb\xbf// caf\xe9\r\n'
printf '%b' "$start" '#import "Root.h"\r\nid f(id x) {\r\n\t[x retain];\r\n' \
    '\treturn [x /* \xe9 */ autorelease];\t// why\r\n}' >"$name"
printf '%b' "$start" '#if !__has_feature(objc_arc)\r\n' \
    '#error "Compile this file with -fobjc-arc"\r\n#endif\r\n\r\n' \
    '#import "Root.h"\r\nid f(id x) {\r\n\treturn x /* \xe9 */ ;\t// why\r\n}' >../expected
chmod 751 "$name"
echo '#import <Foundation/NSObject.h>' >include/Root.h
echo 'int broken(void) { return missing; }' >broken.m
printf '#import "Root.h"\nint count(id *list) { id *copy = list + 1; return !copy; }\n' >unfit.m
cat >build/compile_commands.json <<END
[{"directory": "$PWD/build", "file": "../$name",
  "arguments": ["autumn-cc", "-I../include", "-MD", "-MF", "one.d", "-c", "../$name", "-o", "one.o"]},
 {"directory": "$PWD/build", "file": "../plain.c", "command": "cc -c ../plain.c"}]
END
cp -a . ../original

fails_with "broken.m:1:27: use of undeclared" autumn migrate --write "$name" broken.m -- -Iinclude
fails_with "unfit.m:2:26: pointer to non-const" autumn migrate --write "$name" unfit.m -- -Iinclude
fails_with "is not in" autumn migrate -p build broken.m
prints '' autumn migrate --check -p build
same . ../original

autumn migrate -p build >../changes
mentions 'converted 1 file' autumn migrate --write -p build
cmp "$name" ../expected
prints 751 stat -c %a "$name"
prints '' autumn migrate --write -p build
(cd ../original && git apply --whitespace=nowarn ../changes)
same . ../original

# A header that many files share is edited once.
mkdir ../shared && cd ../shared || exit
printf '%s\n' '#import <Foundation/NSObject.h>' '@interface Root : NSObject {' 'id _owner;' '}' '@end' >Root.h
printf '%s\n' '#import "Root.h"' '@implementation Root' '@end' >a.m
printf '%s\n' '#import "Root.h"' 'id f(id x) { return [[x retain] autorelease]; }' >b.m
cp -a . ../unshared

# The renames are the last step. When any of them fails, those before it are undone.
"$CLANG" -shared -fPIC "$fixtures/failing_rename.c" -o ../failing_rename.so
for turn in 1 2 3; do
    fails_with 'Input/output error; no file was changed' env "FAILING_RENAME=$turn" \
        "LD_PRELOAD=$scratch/failing_rename.so" autumn migrate --write a.m b.m
    same . ../unshared
done

# An editor saves a file during the run. For b.m alone, the header would stay as it is.
"$CLANG" -shared -fPIC "$fixtures/changing_file.c" -o ../changing_file.so
refuses_after_change() {
    fails_with "'$1': it has changed meanwhile; no file was changed" env "CHANGING_FILE=$1" \
        "LD_PRELOAD=$scratch/changing_file.so" autumn migrate --write "${@:2}"
    echo '// Saved meanwhile.' >>"../unshared/$1"
    same . ../unshared
}
refuses_after_change a.m a.m b.m
refuses_after_change b.m a.m b.m
refuses_after_change Root.h b.m

# A disk that is too full for the second file.
printf '//%2000s\n' '' | tee -a b.m >>../unshared/b.m
(
    trap '' XFSZ
    ulimit -f 1
    fails_with "cannot write 'b.m': File too large; no file" autumn migrate --write a.m b.m
)
same . ../unshared

on_terminal() { python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$@" </dev/null; }
mentions $'\rautumn: reading 1 of 2\rautumn: reading 2 of 2' on_terminal autumn migrate --check a.m b.m
mentions $'\rautumn: checking 2 of 2\r' on_terminal autumn migrate --check a.m b.m

prints 'autumn: converted 2 files; compile with -fobjc-arc from now on' autumn migrate --write a.m b.m
prints 'id __unsafe_unretained _owner;' grep _owner Root.h

# What a subclass's run finds out about an ivar holds in the later run for its own class.
cd ../unshared || exit
printf '%s\n' '#import "Root.h"' '@interface Leaf : Root' '@end' '@implementation Leaf' \
    '- (void)fill { [_owner release]; _owner = [NSObject new]; }' '@end' >c.m
for file in c.m a.m; do mentions 'converted 1 file' autumn migrate --write "$file"; done
prints 'id __strong _owner;' grep _owner Root.h

# A header's inactive code matters if it is a macro, or declares members of a converted class.
cat >Options.h <<'END'
#import "Root.h"
#ifdef TRACING
#define RETAIN(x) [x retain]
#define DROP(x) [x release]
#endif
@interface Options : NSObject {
#ifdef TRACING
    char *_log;
    Root *_tracer;
#endif
}
#ifdef TRACING
@property id observer;
#endif
@end
END
echo '#import "Options.h"' >user.m
printf '%s\n' '#import "Options.h"' '@implementation Options' '@end' >options.m
inactive_lines() { { autumn migrate --check "$@" 2>&1 || true; } | grep 'inactive #if' | cut -d: -f1,2; }
prints Options.h:4 inactive_lines user.m
prints $'Options.h:4\nOptions.h:9\nOptions.h:13' inactive_lines user.m options.m
prints '' autumn migrate --check user.m options.m -- -DTRACING

echo 'static inline id kept(id x) { return [[x retain] autorelease]; }' >>Root.h
fails_with 'a function in a header counts references' autumn migrate --write b.m
printf '\xff\xfe/\0/\0' >wide.m
fails_with "'wide.m' holds a zero byte" autumn migrate --write wide.m
