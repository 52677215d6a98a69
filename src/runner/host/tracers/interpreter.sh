#!/bin/sh
# This stands first on the PATH under the name of each interpreter, and starts the true one. It gives R and Python their
# tracers again where a script has set the variables anew, and reports a script that fails, in trace.ts's lines.
name=${0##*/} here=${0%/*} program= others=
set -f
IFS=:
for folder in $PATH; do
  [ "$folder" = "$here" ] && continue
  others=${others:+$others:}$folder
  [ -z "$program" ] && [ -f "$folder/$name" ] && [ -x "$folder/$name" ] && program=$folder/$name
done
unset IFS
[ -n "$program" ] || { echo "$name: command not found" >&2; exit 127; }
note() { printf '%s\t%s\t%s\n' "$@" >> "${here%/*}/trace"; }
note program "$name" ""

export R_TESTS="$here/startup.R"
case $PYTHONPATH in "$here" | "$here":*) ;; *) export PYTHONPATH="$here${PYTHONPATH:+:$PYTHONPATH}" ;; esac
# pyenv's python looks along the PATH in turn, and would find this again.
case $name in python*) PATH=$others ;; esac

for script; do
  case $script in
    *.[Rr] | *.py | *.sh | *.bash | *.jl | *.m | *.do | *.js | *.[cm]js | *.pl | *.rb) [ -f "$script" ] || continue ;;
    -c | -e | -m) break ;;
    *) continue ;;
  esac
  case $script in /*) ;; *) script=$PWD/$script ;; esac
  note ran "$script" ""
  "$program" "$@"
  code=$?
  [ $code = 0 ] || note exited "$script" $code
  exit $code
done
exec "$program" "$@"
