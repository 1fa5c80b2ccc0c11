# In a counted process, valgrind finds nothing wrong with the core's buffers or with its barriers.
# shellcheck source=../support/script.sh
source "$(dirname "$0")/../support/script.sh"

for name in behaviour.{data,invocations,numbers,ownership,pointer_functions,sets,unicode} \
    core.own_promises; do
    valgrind -q --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=definite \
        --show-leak-kinds=definite "$AUTUMN_PREFIX/tests/$name.O2" || fail "$name"
done
