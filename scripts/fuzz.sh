# shellcheck shell=bash
# ./dev fuzz. Sourced by ./dev.

harness_names() {
    local file
    for file in "${root:?}"/fuzz/*.c; do basename "$file" .c; done
}

# run_fuzzer NAME SECONDS
run_fuzzer() {
    local name=$1 folder=$root/build/fuzz
    local log=$folder/$name.log
    mkdir -p "$folder/inputs/$name" "$folder/findings"
    if "$folder/fuzz/fuzz-$name" "$folder/inputs/$name" -max_total_time="$2" -timeout=10 -rss_limit_mb=2048 \
        -artifact_prefix="$folder/findings/$name-" &>"$log"; then
        say "$name: nothing found. $(tail -n 1 "$log")"
    else
        grep -v '^#[0-9]' "$log" >&2
        say "$name: failed; its input is in $folder/findings"
        return 1
    fi
}

command_fuzz() {
    local names seconds=60 name targets=() status=0
    names=$(harness_names)
    if [[ $# -gt 0 && $1 != [0-9]* ]]; then
        grep -qxF -- "$1" <<<"$names" || wrong_call "there is no harness '$1'. There are: $(xargs <<<"$names")"
        names=$1
        shift
    fi
    [[ $# -le 1 && ${1:-$seconds} =~ ^[1-9][0-9]{0,7}$ ]] || wrong_call "usage: ./dev fuzz [NAME] [SECONDS]"
    seconds=${1:-$seconds}

    need build fuzz
    for name in $names; do targets+=("fuzz-$name"); done
    build fuzz "${targets[@]}"
    for name in $names; do
        say "fuzzing $name for $seconds s"
        run_fuzzer "$name" "$seconds" || status=1
    done
    return $status
}
