# frozen_string_literal: true

require "rbconfig"
require "shellwords"
require_relative "daemons"

module Railgauge
  # A throwaway sshd on loopback. Its sessions have a home folder, a cache and a measuring lock of their own, like
  # another machine's.
  class SshServer
    attr_reader :home

    def self.installed? = Daemons.installed?("sshd", "ssh-keygen")

    def self.key(path) = system("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path, exception: true) && path

    # `client` is the home folder of the user who connects.
    def initialize(folder, client:)
      @folder = folder
      @home = "#{folder}/home of ünï's"
      @port = System::Ports.free(1).first
      @daemons = Daemons.new(folder)
      FileUtils.mkdir_p([@home, "#{client}/.ssh"])
      SshServer.key("#{client}/.ssh/id_ed25519") unless File.exist?("#{client}/.ssh/id_ed25519")
      host_key = File.read("#{SshServer.key("#{folder}/host")}.pub")
      File.write("#{client}/.ssh/known_hosts", "[127.0.0.1]:#{@port} #{host_key}", mode: "a")
      write_session_scripts
      File.write("#{folder}/config", configuration(client))
    end

    def address = "127.0.0.1:#{@port}"

    def start
      FileUtils.mkdir_p("/run/sshd") if Process.uid.zero?
      @daemons.start("sshd", "sshd", "-D", "-e", "-f", "#{@folder}/config")
      @daemons.await("sshd") { System::Ports.open?(@port) }
      self
    end

    # Its connections drop, and what was detached from them goes on.
    def stop = @daemons.stop

    # The workers that it has started.
    def workers
      procfs = System::Platforms::Procfs
      pids = procfs.children("").grep(/\A\d+\z/).map(&:to_i)
      all_workers = pids.select { |pid| procfs.read("#{pid}/cmdline")&.match?(%r{\Aruby\0gem/worker/}n) }
      all_workers.select { |pid| procfs.read("#{pid}/environ")&.include?("RAILGAUGE_LOCK=#{@folder}/lock\0") }
    end

    def rounds = Dir.glob(".cache/railgauge/remote/*/results/*/workloads/*/round-*.json", base: @home)

    private

    # As many a user has it: .bashrc prints, and sets Ruby up for interactive shells alone.
    def write_session_scripts
      File.write("#{@home}/.profile", ". ~/.bashrc\n")
      File.write("#{@home}/.bashrc", <<~SH)
        printf 'Welcome'
        case $- in *i*) ;; *) return;; esac
        export PATH=#{RbConfig::CONFIG["bindir"]}:$PATH
        export RAILGAUGE_LOCK=#{@folder}/lock XDG_CACHE_HOME=#{@folder}/cache
      SH
      File.write("#{@folder}/enter", <<~SH, perm: 0o755)
        #!/bin/sh
        export HOME=#{@home.shellescape} SHELL=/bin/bash
        cd && exec bash -c '. ./.bashrc; eval "$SSH_ORIGINAL_COMMAND"'
      SH
    end

    def configuration(client)
      <<~CONF
        ListenAddress 127.0.0.1:#{@port}
        HostKey #{@folder}/host
        PidFile none
        AuthorizedKeysFile #{client}/.ssh/id_ed25519.pub
        StrictModes no
        UsePAM no
        PasswordAuthentication no
        ForceCommand #{@folder}/enter
      CONF
    end
  end
end
