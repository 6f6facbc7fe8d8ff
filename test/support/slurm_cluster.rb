# frozen_string_literal: true

require "etc"
require "socket"
require "tmpdir"
require_relative "daemons"

module Railgauge
  # A throwaway Slurm whose nodes are all on loopback, each with a measuring lock of its own.
  class SlurmCluster
    def self.installed? = Daemons.installed?("slurmctld", "slurmd", "munged", "sbatch")

    def self.open(nodes)
      Dir.mktmpdir("railgauge-slurm-") do |folder|
        cluster = new(folder, nodes)
        cluster.start
        yield cluster
      ensure
        cluster&.stop
      end
    end

    def initialize(folder, nodes)
      @folder = folder
      @nodes = (1..nodes).map { |number| "n#{number}" }
      @daemons = Daemons.new(folder, env)
    end

    def env = {"SLURM_CONF" => "#{@folder}/slurm.conf"}

    def start
      File.chmod(0o755, @folder)
      File.binwrite("#{@folder}/munge.key", Random.urandom(128), perm: 0o600)
      File.write("#{@folder}/prolog", <<~SH, perm: 0o755)
        #!/bin/sh
        echo "export RAILGAUGE_LOCK=#{@folder}/$SLURMD_NODENAME.lock"
      SH
      File.write(env.fetch("SLURM_CONF"), configuration)
      files = %w[socket key-file pid-file seed-file].map { |name| "--#{name}=#{@folder}/munge.#{name[/\w+/]}" }
      @daemons.start("munge", "munged", "--foreground", "--force", *files)
      @daemons.await("munge") { File.exist?("#{@folder}/munge.socket") }
      @daemons.start("controller", "slurmctld", "-D")
      @nodes.each { |node| @daemons.start(node, "slurmd", "-D", "-N", node) }
      @daemons.await("the nodes") { run("sinfo", "-hN", "-o", "%T").split == ["idle"] * @nodes.size }
    end

    def run(*words) = IO.popen(env, words, err: File::NULL, &:read)

    def jobs(*options) = run("squeue", "-h", "-r", "-o", "%i", *options).split

    # As if its power had gone. A job's step daemon is no child of slurmd, so it is found by the job's own processes.
    def kill(node)
      @daemons.kill(node)
      steps(node).each { |pid| System::ProcessTree.new(pid, group: -1).pids.each { |each| signal(each) } }
    end

    def stop
      @nodes.each { |node| kill(node) }
      @daemons.stop
    end

    private

    def steps(node)
      procfs = System::Platforms::Procfs
      mark = "RAILGAUGE_LOCK=#{@folder}/#{node}.lock"
      pids = procfs.children("").grep(/\A\d+\z/)
      own = pids.select { |pid| procfs.read("#{pid}/environ")&.split("\0")&.include?(mark) }
      parents = own.map { |pid| procfs.stat(pid)[1].to_i }.uniq
      parents.select { |parent| procfs.read("#{parent}/comm")&.start_with?("slurmstepd") }
    end

    def signal(pid)
      Process.kill(:KILL, pid)
    rescue Errno::ESRCH
      nil
    end

    def configuration
      port, *ports = System::Ports.free(@nodes.size + 1)
      host = Socket.gethostname[/[^.]+/]
      node_lines = @nodes.zip(ports).map do |node, own_port|
        "NodeName=#{node} NodeHostname=#{host} NodeAddr=127.0.0.1 Port=#{own_port} CPUs=1"
      end
      <<~CONF
        ClusterName=test
        SlurmctldHost=#{host}(127.0.0.1)
        SlurmctldPort=#{port}
        CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
        SlurmUser=#{Etc.getpwuid.name}
        SlurmdUser=#{Etc.getpwuid.name}
        AuthInfo=socket=#{@folder}/munge.socket,cred_expire=5
        StateSaveLocation=#{@folder}/state
        SlurmctldPidFile=#{@folder}/controller.pid
        SlurmdSpoolDir=#{@folder}/spool-%n
        SlurmdPidFile=#{@folder}/%n.pid
        ProctrackType=proctrack/linuxproc
        TaskPlugin=task/none
        TaskProlog=#{@folder}/prolog
        MpiDefault=none
        MailProg=/bin/true
        SlurmdParameters=config_overrides
        SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
        #{node_lines.join("\n")}
        PartitionName=all Nodes=#{@nodes.join(",")} Default=YES State=UP
      CONF
    end
  end
end
