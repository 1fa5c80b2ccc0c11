# The tarball works where it is unpacked. The .deb names what it needs, and puts no header or
# library where Debian's are. scripts/stress/bare-debian installs it.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

command -v dpkg-shlibdeps >/dev/null || skip "this needs Debian's tools"
cpack --config "$AUTUMN_PREFIX/CPackConfig.cmake" -B packages

mkdir 'un packed'
tar -xf packages/autumn-*.tar.gz -C 'un packed'
prints collected 'un packed'/autumn-*/bin/autumn run --gc "$fixtures/collected_objects.m"
mentions 'MIT License' cat 'un packed'/autumn-*/share/doc/autumn/LICENSE

needs=$(dpkg-deb --field packages/autumn_*.deb Depends)
for package in "clang-$("$CLANG" -dumpversion | cut -d . -f 1)" libllvm libclang1 libffi \
    libutf8proc libdw libgmp; do
    mentions "$package" echo "$needs"
done

dpkg-deb --extract packages/autumn_*.deb root
prints '' find root -xtype l
prints '' find root ! -type d ! -path 'root/usr/lib/autumn/*' ! -path 'root/usr/share/*/autumn*' \
    ! -path 'root/usr/bin/autumn*' ! -path root/usr/lib/cmake/Autumn ! -name '*.pc'
prints arc root/usr/bin/autumn run -fobjc-arc "$fixtures/features.m"
PKG_CONFIG_PATH=$(echo root/usr/lib/*-*/pkgconfig) mentions '-L/usr/lib/autumn/lib ' \
    pkg-config --libs autumn-core
