# frozen_string_literal: true

require "shellwords"
require "test_helper"

module Railgauge
  # Starts a worker as a host does, from each kind of shell. Its Ruby is a stand-in that only interactive shells find.
  class SshScriptsTest < Test
    SCRIPTS = Executors::SshScripts
    EARLY_RETURN = "case $- in *i*) ;; *) return;; esac"

    def setup
      File.chmod(0o755, write("shims/ruby", %(#!/bin/sh\necho "own ruby: $* $(cat) $(ls)" | tr '\\n' ' '\n)))
      write(".profile", ". ~/.bashrc\n")
    end

    def test_bash_that_prints_reads_and_returns_early
      write(".bashrc", "printf hello\n#{EARLY_RETURN}\nread answer\ncd /\nPATH=~/shims:$PATH\n")
      assert_own_ruby "bash"
    end

    def test_bash_that_gives_way_to_another_shell
      write(".bashrc", "#{EARLY_RETURN}\nPATH=~/shims:$PATH\nexec sh\n")
      assert_own_ruby "bash"
    end

    def test_zsh
      write(".zshrc", "echo hello\nPATH=~/shims:$PATH\n")
      write(".zshenv", "skip_global_compinit=1\n")
      assert_own_ruby "zsh"
    end

    # Fish would otherwise read every manual page for completions.
    def test_fish
      write(".local/share/fish/generated_completions/none", "")
      write(".config/fish/config.fish", "status is-interactive; and set -x PATH ~/shims $PATH\n")
      assert_own_ruby "fish"
    end

    def test_a_shell_that_takes_no_such_options_leaves_it_to_sh
      write(".profile", "PATH=~/shims:$PATH\n")
      assert_own_ruby "false"
    end

    private

    def assert_own_ruby(name)
      shell = System::Executable.find(name) || skip("#{name} is not installed")
      folder = File.dirname(write("it's $here/order.json", "the order"))
      log = write("it's $here/results/r.log", "")
      arguments = [folder, SCRIPTS::HOLD, "r", SCRIPTS::WORK, "me@[::1]:22", "work.rb"]
      words = ["exec", "sh", "-c", SCRIPTS::START, "sh", *arguments]
      env = {"HOME" => scratch, "SHELL" => shell, "PATH" => "/usr/bin:/bin"}
      # sshd hands the command to the user's shell.
      outer = (name == "false") ? "sh" : shell
      assert system(env, outer, "-c", words.shelljoin, unsetenv_others: true, out: File::NULL)
      assert system("flock", "-w", "60", "#{folder}/lock", "true")
      started = File.read(log).scan(/own ruby.*/)
      assert_equal ["own ruby: work.rb results/r me@[::1]:22 the order lock results "], started
    end
  end
end
