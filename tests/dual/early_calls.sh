# A library's constructor may call a dual program before the mode is settled, as it does when the
# program has its own operator new.
source "$(dirname "$0")/support/script.sh"

foreign early "$sources/library.c"
for level in -O0 -O2; do
    in_mode dual "$level" "$sources/program.c" "${here_too[@]}" -learly -o program
    prints '' scribbling timeout 60 ./program
    prints '' disabled timeout 60 ./program
done
