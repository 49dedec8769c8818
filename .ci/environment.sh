# shellcheck shell=bash
# What every step sees. Under CI=true a test fails where it would skip.
export CI=true
export PATH=$PATH:$PWD/target/ci-python/bin:$PWD/target/ci-conda/bin:$PWD/target/ci-new-python/bin
