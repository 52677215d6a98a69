#!/usr/bin/env bash
# A one-node Slurm on loopback, kept in the empty folder given. Run as root, with Debian's slurmctld,
# slurmd, slurm-client and munge. It prints "ready", and runs until it is sent SIGTERM.
# Clients need SLURM_CONF=FOLDER/slurm.conf.
set -eu
cd "$1"
mkdir -p state spool
export SLURM_CONF=$PWD/slurm.conf
cat > slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$PWD/munge.sock
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/slurmd.log
MaxArraySize=8
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=12000
PartitionName=main Nodes=localhost Default=YES DefMemPerCPU=1000
PartitionName=short Nodes=localhost MaxTime=1 DefMemPerCPU=1000
PartitionName=urgent Nodes=localhost PriorityTier=2 DefMemPerCPU=1000
END
(umask 077; head -c 128 /dev/urandom > munge.key)
trap 'kill $(jobs -p); wait' EXIT
munged -F -f --key-file="$PWD/munge.key" --socket="$PWD/munge.sock" --pid-file="$PWD/munge.pid" --seed-file="$PWD/munge.seed" &> munge.log &
sleep 1
slurmctld -D &> /dev/null &
slurmd -D -N localhost &> /dev/null &
for _ in $(seq 30); do
  sleep 1
  [ "$(sinfo -ho %T 2> /dev/null)" = idle ] && break
done
[ "$(sinfo -ho %T)" = idle ]
echo ready
wait
