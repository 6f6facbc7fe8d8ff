# frozen_string_literal: true

require "rbconfig"

module Railgauge
  # For tests that run the real command in a scratch folder, on real servers.
  module CommandCase
    COMMAND = File.join(ROOT, "bin/railgauge")
    QUICK = %w[--exactly 2 --actions 10 --warmup 2].freeze
    OK = '[200, {"content-type" => "text/plain"}, ["ok"]]'
    PATIENCE_SECONDS = Integer(ENV.fetch("RAILGAUGE_TEST_PATIENCE", 900))

    # A command under way, whose streams go to files.
    class Started
      attr_reader :pid

      def initialize(pid, base)
        @pid = pid
        @base = base
      end

      def out = File.read("#{@base}.out", encoding: "UTF-8")

      def err = File.read("#{@base}.err", encoding: "UTF-8")

      def json = JSON.parse(out)

      def caveats = json["caveats"].map { |caveat| caveat["code"] }

      def comparison(metric = "time", variant: nil)
        json["comparisons"].find { |each| each["metric"] == metric && [nil, each["variant"]].include?(variant) }
      end

      def setups = json.dig("workloads", 0, "variants").map { |variant| variant["setup"] }

      def status = @status ||= Process.wait2(pid, Process::WNOHANG)&.last

      def signal(name) = status || Process.kill(name, pid)
    end

    def after_teardown
      @started&.each { |command| command.signal(:KILL) && eventually("the command's end") { command.status } }
      super
    end

    # A Rack app whose block is `body`, and whose config.ru starts with `before`.
    def app(body = OK, before: "", folder: "app")
      File.dirname(write("#{folder}/config.ru", "#{before}\nrun(lambda do |env|\n#{body}\nend)\n"))
    end

    # A folder where the program under test leaves notes for the test, and finds the test's. It needs `allow_notes`,
    # or the workload's `allow`, to write there.
    def notes = FileUtils.mkdir_p(File.join(scratch, "notes")).first

    def allow_notes = ["--allow", notes]

    # `command` is the words before the arguments.
    def start(*arguments, env: {}, command: [RbConfig.ruby, COMMAND], **options)
      base = File.join(scratch, "command-#{(@started ||= []).size}")
      FileUtils.mkdir_p(File.join(scratch, "tmp"))
      env = {"RAILGAUGE_LOCK" => "#{scratch}/lock", "TMPDIR" => "#{scratch}/tmp", "DATABASE_URL" => nil}.merge(env)
      FileUtils.touch(["#{base}.out", "#{base}.err"])
      pid = spawn(env, *command, *arguments, chdir: scratch, out: "#{base}.out", err: "#{base}.err", **options)
      Started.new(pid, base).tap { |started| @started << started }
    end

    def finish(command, status: 0)
      eventually("the command's end") { command.status }
      assert_equal status, command.status.exitstatus, command.err
      command
    end

    def railgauge(*arguments, status: 0, **options) = finish(start(*arguments, **options), status:)

    def compare(folder, *arguments, **options)
      railgauge("compare", folder, *arguments, "--out", "run", "--format", "json", **options)
    end

    def stored = Store::RunFolder.new(File.join(scratch, "run")).read

    def round_files = Dir.glob("#{scratch}/run/workloads/*/round-*.json")

    # The run was fenced, and its programs tried nothing that the fence forbids.
    def assert_nothing_refused(folder = "run")
      run = Store::RunFolder.new(File.join(scratch, folder)).read
      assert_equal [Fence::Guard.for(Workload.builtin("forum"))], run.pilots.map(&:guard).uniq
      assert_empty (run.pilots + run.rounds).flat_map(&:refusals).map(&:to_s)
    end

    def eventually(what, seconds: PATIENCE_SECONDS)
      deadline = System::Clock.now + seconds
      sleep(0.02) until yield || System::Clock.now > deadline
      assert yield, "gave up waiting for #{what}"
    end

    def alive?(pid) = !["Z", nil].include?(System::Platforms::Procfs.stat(pid.to_s).first)

    def contents(folder)
      Dir.glob("**/*", File::FNM_DOTMATCH, base: folder).to_h do |path|
        file = File.join(folder, path)
        [path, File.file?(file) && File.binread(file)]
      end
    end

    def need(what, present) = present || skip("#{what} is not installed")
  end
end
