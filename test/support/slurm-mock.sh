#!/usr/bin/env bash
# Slurm's client programs, by the name that this is called with. They keep a queue in $MOCK, and start nothing.
cd "$MOCK" || exit
shopt -s nullglob
for option; do
  case $option in
    --job-name=* | --name=*) name=${option#*=} ;;
    --array=0-*) last=${option#*=0-} last=${last%\%*} ;;
    --state=*) states=${option#*=} ;;
  esac
done
program=${0##*/}
echo "$program $*" >> calls
refuse() { echo "$program: error: $1" >&2; exit 1; }
once() { [ -e "$1" ] && rm "$1"; }
once "$program-times-out" && refuse "Socket timed out on send/recv operation"

case $program in
  scontrol) echo "MaxArraySize = 1001" ;;
  squeue) for file in queue/*; do sed -n "s/^$name|//p" "$file"; done ;;
  scancel) for file in queue/*; do sed -Ei "s/^($name\|[0-9]+)\|(${states:-PENDING|RUNNING})\|/\1|CANCELLED|/" "$file"; done ;;
  sbatch)
    queued=$(cat /dev/null queue/* | grep -cE 'PENDING|RUNNING')
    [ $((queued + last + 1)) -le "$(< room)" ] || refuse QOSMaxSubmitJobPerUserLimit
    array=$(grep -c ^sbatch calls)
    cat > "script-$array"
    for index in $(seq 0 "$last"); do
      echo "$name|$index|PENDING|None|$array|${SBATCH_PARTITION:-main}" > element
      mv element "queue/${array}_$index"
    done
    once answer-is-lost && refuse "Socket timed out on send/recv operation"
    echo "$array"
    ;;
esac
