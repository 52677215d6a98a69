# Bash reads this as it starts, because BASH_ENV names it. It reports a script that is started by its path and fails.
set -E
trap 'recount_code=$? recount_script=${BASH_COMMAND%% *}
  [[ $recount_script == [.[:alnum:]]*/* && -f $recount_script ]] &&
    printf "exited\t%s\t%s\n" "$PWD/$recount_script" $recount_code >> "$RECOUNT_TRACE"' ERR
