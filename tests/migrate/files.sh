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
