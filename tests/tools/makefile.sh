# The Makefile hands its settings, spaces and all, to mocks of the programs behind it.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

mkdir -p 'check out'/{scripts/stress,bench,out\ put/bin}
cp "$checkout/Makefile" 'check out'
cp "$checkout/scripts/run-stress" 'check out/scripts'
cp "$checkout/scripts/stress/w3m" 'check out/scripts/stress'
# shellcheck disable=SC2016 # The mock expands these.
mock report 'printf %s "${0##*/}"; printf "[%s]" "$@"
    echo " stress=${AUTUMN_STRESS:-} peers=${LIBOBJC2:-},${OBJFW:-}"; [ "${0##*/}" != "$FAILS" ]'
for program in mocks/{cmake,cpack,ctest} 'check out'/scripts/{check-w3m,install,install-packages,lint} \
    'check out/bench/run' 'check out/out put/bin/autumn'; do
    ln -s "$scratch/mocks/report" "$program"
done
unset AUTUMN_STRESS
run_make() { PATH=$scratch/mocks:$PATH make -C 'check out' BUILD='out put' JOBS=3 "$@"; }

mentions 'install-packages[build]' run_make
mentions 'cmake[--preset][release][-B][out put]' run_make
touch 'check out/out put/build.ninja'
omits '[--preset]' run_make
mentions 'autumn[run][-fobjc-arc][examples/spreadsheet.m]' run_make run
mentions 'autumn[run][--gc][-O2][examples/islands.m]' run_make run

mentions 'install-packages[build][test]' run_make test
mentions '[--target][test_programs]' run_make test
mentions '[--output-on-failure][--no-tests=error][-j][3] stress= ' run_make test
FAILS=ctest fails_with 'test] Error' run_make test
mentions '[--no-tests=error] stress=1' run_make stress
mentions 'check-w3m[out put]' run_make stress
omits check-w3m run_make test
FAILS=ctest fails_with 'check-w3m[out put] stress= ' run_make stress
FAILS=ctest fails_with $'summary\nFAILED   tests' run_make stress
mock absent 'exit 77'
cp mocks/absent 'check out/scripts/stress'
echo 'Not a script.' >'check out/scripts/stress/list.txt'
mentions 'skipped  absent' run_make stress
omits list.txt run_make stress
chmod -x 'check out/scripts/stress/absent'
fails_with 'FAILED   absent' run_make stress
fails_with 'passed   w3m' run_make stress

mentions 'install-packages[bench]' run_make bench
mentions 'run[out put] stress= peers=one,t wo' run_make bench LIBOBJC2=one OBJFW='t wo'
FAILS=lint fails_with 'lint] Error' run_make lint
mentions "install[out put][it's here]" run_make install PREFIX="it's here"
mentions 'install[--foundation][out put][there]' run_make foundation PREFIX=there
mentions 'install-packages[package]' run_make package
mentions 'cpack[--config][out put/CPackConfig.cmake]' run_make package
