# frozen_string_literal: true

require_relative "planted"

module Bench
  # A git repository of a program whose commits cost what they are told to.
  class History
    # The kind is "forum" or "script".
    def self.open(kind) = Dir.mktmpdir { |folder| yield new(kind, folder) }

    def initialize(kind, folder)
      @kind = kind
      @root = File.join(folder, "program")
      @count = 0
      (kind == "forum") ? FileUtils.cp_r(FORUM.root, @root) : Dir.mkdir(@root)
      workload = (kind == "forum") ? "{app: ., scenario: scenario.rb, setup: ruby db/prepare.rb}" : "{script: bench.rb}"
      File.write("#{@root}/railgauge.yml", "workloads: {#{kind}: #{workload}}\nvariants: {plain: {jit: off}}\n")
      git("init")
    end

    def commit(share)
      file, code = (@kind == "forum") ? ["config.ru", slower_forum(share)] : ["bench.rb", slower_script(share)]
      File.write("#{@root}/#{file}", "#{Planted::SLOWER}# #{@count += 1}\n#{code}")
      git("add", ".")
      git("commit", "-m", "Commit #{@count}")
      git("rev-parse", "HEAD")
    end

    # The command's JSON, its exit code and its seconds.
    def railgauge(*arguments)
      Command.run(*arguments, chdir: @root) { |command| [command.report, command.exit_code, command.seconds] }
    end

    private

    def slower_forum(share)
      "require_relative 'config/environment'\nrun ->(env) { slower(#{share}) { Rails.application.call(env) } }\n"
    end

    def slower_script(share)
      "run_benchmark { slower(#{share}) { Array.new(10_000) { |index| index.to_s }.sort } }\n"
    end

    def git(*words)
      author = %w[-c user.name=bench -c user.email=bench@example.com]
      IO.popen(["git", *author, *words], chdir: @root, err: File::NULL, &:read).chomp
    end
  end
end
