# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ImageTest < Test
    include CommandCase

    FOLDER = File.join(ROOT, "image")
    # What this machine needs to reach its package servers, and trusts there.
    NETWORK = %w[/etc/resolv.conf /etc/hosts /etc/ssl/certs/ca-certificates.crt].freeze

    def test_the_template_has_valid_syntax
      packer = need("Packer", System::Executable.find("packer"))
      # Packer would otherwise ask its makers for news.
      [%w[validate -syntax-only], %w[fmt -check]].each { |words| run!(packer, *words, FOLDER, env: {"CHECKPOINT_DISABLE" => "1", "HOME" => scratch}) }
      run!(need("ShellCheck", System::Executable.find("shellcheck")), "#{FOLDER}/provision.sh")
    end

    def test_the_script_pins_the_gems_of_the_lock_file
      pins = File.read("#{FOLDER}/provision.sh")[/^GEMS="(.*)"/, 1].split.to_h { |pin| pin.split(":") }
      assert_empty Gem.loaded_specs["railgauge"].runtime_dependencies.map(&:name) - pins.keys
      assert_equal pins, pins.to_h { |name, _| [name, Gem.loaded_specs[name].version.to_s] }
    end

    def test_the_script_makes_a_clean_debian_fit_to_measure
      debian
      inside("sh /tmp/provision.sh /tmp/railgauge.gem /tmp/micromamba")
      write("root/tmp/job/bench.rb", "run_benchmark { Array.new(1000, &:to_s) }")
      specs = "ruby=3.3,malloc=jemalloc ruby=3.4,malloc=tcmalloc ruby=4.0,malloc=mimalloc"
      inside("cd /tmp && railgauge compare job/bench.rb #{specs} --exactly 2 --iterations 20 --warmup 1 --format json > report.json")
      setups = JSON.parse(File.read("#{root}/tmp/report.json")).dig("workloads", 0, "variants").map { |variant| variant["setup"].values_at("ruby_version", "malloc") }
      assert_equal [%w[3.3.6 jemalloc], %w[3.4.8 tcmalloc], %w[4.0.6 mimalloc]], setups
      assert_match(/server_version = "15\./, inside("echo 'SHOW server_version' | su postgres -c '/usr/lib/postgresql/15/bin/postgres --single -D /etc/postgresql/15/main'"))
    end

    private

    def root = "#{scratch}/root"

    def debian
      need("debootstrap, for root,", Process.uid.zero? && Daemons.installed?("debootstrap"))
      micromamba = need("micromamba", System::Executable.find("micromamba"))
      run!("debootstrap", "--variant=minbase", "bookworm", root)
      write("root/usr/local/share/ca-certificates/own.crt", File.binread(NETWORK.last))
      FileUtils.cp(NETWORK.first(2), "#{root}/etc")
      # No service may start in there, and nothing is worth a wait for the disk.
      File.chmod(0o755, write("root/usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n"))
      write("root/etc/dpkg/dpkg.cfg.d/quick", "force-unsafe-io\n")
      FileUtils.cp([micromamba, "#{FOLDER}/provision.sh"], "#{root}/tmp", preserve: true)
      run!("gem", "build", "-C", ROOT, "railgauge.gemspec", "--output", "#{root}/tmp/railgauge.gem")
    end

    # The mount is in a namespace of its own, so it goes with the command.
    def inside(script)
      env = {"HOME" => "/root", "SSL_CERT_FILE" => NETWORK.last, "LANG" => "C.UTF-8"}
      run!("unshare", "--mount", "sh", "-c", 'mount -t proc proc "$1/proc" && exec chroot "$1" sh -c "$2"', "sh", root, script, env:)
    end

    def run!(*argv, env: {})
      path = "/usr/local/bin:/usr/bin:/usr/sbin:/bin:/sbin"
      outcome = System::Child.capture(System::Command.new(argv: [System::Executable.find(argv.first, path: "#{path}:#{ENV["PATH"]}"), *argv.drop(1)], env: {"PATH" => path}.merge(env)), timeout_seconds: 1200)
      assert outcome.success, outcome.tail(40)
      outcome.output
    end
  end
end
