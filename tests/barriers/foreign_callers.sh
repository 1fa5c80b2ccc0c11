# Collected functions that code built by plain clang calls.
source "$(dirname "$0")/../collector/support/script.sh"

foreign catcher "$here/fixtures/catcher.cpp" -lstdc++
at_each_level "$here/fixtures/thrower.cpp" "${here_too[@]}" -lcatcher -lstdc++

# The callback thunk must call the definition that was entered, not the one that has its name.
collected -O2 -fPIC -shared -o libreplaced.so "$here/fixtures/replaced.c"
"$CLANG" -D_GNU_SOURCE -DREPLACING -rdynamic -o replacing "$here/fixtures/replaced.c" \
    -Wl,--no-as-needed "${here_too[@]}" -lreplaced
./replacing
