# autumn-cc sees the options inside response files.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

cp "$fixtures/features.m" 'two words.m'

printf '\xEF\xBB\xBF-framework\r\nFoundation "two words.m"\r\n@inner' >outer
printf '%s\n' "-fobjc-arc -o 'a b'\\ c" >inner
: >empty
autumn-cc -Werror @outer @empty
prints arc './a b c'

echo -c >compile
prints '' autumn-cc -Werror @compile 'two words.m'
echo --dual --gc >refused
fails_with "'--gc' cannot go with '--dual'" autumn-cc @refused 'two words.m'

# More than exec can pass in one argument.
printf -- '-DLONG=%0200000d\n' 0 >long
autumn-cc -Werror @long @outer -o "it's long"
prints arc "./it's long"

echo @loop >loop
fails_with "'loop' includes itself" autumn-cc @loop
fails_with "no such file or directory: '@absent'" autumn-cc @absent
mkdir folder
fails_with "cannot read response file 'folder'" autumn-cc @folder
iconv -t UTF-16 compile >wide
fails_with "'wide' is not UTF-8" autumn-cc @wide
