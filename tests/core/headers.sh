# The core's headers compile in each language. The library has, and the docs list, all they declare.
# shellcheck source=../support/script.sh
source "$(dirname "$0")/../support/script.sh"

strict=(-fsyntax-only -Wall -Wextra -Werror -Wno-unused-command-line-argument)
echo '#include <CoreFoundation/CoreFoundation.h>' >plain.h
echo '#import <Foundation/Foundation.h>' >all.h
for language in c c++; do
    "${compile[@]}" "${strict[@]}" -x $language plain.h
    for flag in -fno-blocks -fobjc-arc; do
        "${compile[@]}" "${strict[@]}" -x objective-$language $flag all.h
    done
done

"${compile[@]}" -fsyntax-only -Xclang -ast-dump -x objective-c all.h | grep -v ' implicit ' >tree
sed -En "s/.*FunctionDecl.* ((NS|CF)\w+) '.*/\1/p" tree >names
sed -En "s/.*ObjCMethodDecl.* ([-+]) (\S+) '.*/\1\2/p" tree >>names
sed -En "s/.*ObjCPropertyDecl[^']* (\w+) '.*/\1/p" tree >>names
[ "$(wc -l <names)" -gt 500 ] || fail "the declarations were not found"
while read -r name; do
    grep -qF -e "\`$name\`" "$here/../../docs/classes.md" || fail "docs/classes.md lacks $name"
done <names

nm -D --defined-only "$AUTUMN_PREFIX/lib/libautumn-core.so" >exported
grep -v ' static' tree | sed -En "s/.-(Function|Var)Decl.* ((NS|k?CF)\w+) '.*/\2/p" >external
while read -r name; do grep -q " $name\$" exported || fail "$name is not exported"; done <external
