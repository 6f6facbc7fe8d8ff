# frozen_string_literal: true

require "open3"
require "rbconfig"
require_relative "../mock_server"

module Railgauge
  module Manual
    # Runs the commands of one page, in order, in a sample app of its own.
    class Session
      Result = Struct.new(:block, :step, :printed, :errors, :status) do
        # After few rounds, chance decides a gate.
        def as_the_page_says?(exactly:)
          status == block.status_of(step) || (!exactly && step.command.include?("--fail-on") && [0, 1].include?(status))
        end
      end
      RAILGAUGE = [RbConfig.ruby, File.join(ROOT, "bin/railgauge")].freeze
      # It keeps what differs between pages from the shop, so that all find its set-up in the cache.
      COMMAND = <<~SH
        #!/bin/sh
        options=$SHORT_OPTIONS
        unset SHORT_OPTIONS
        PATH=${PATH#*:}
        exec #{RAILGAUGE.shelljoin} "$@" $options
      SH
      RESULTS = File.join(ROOT, "test/fixtures/imports/rrb/v3_two_cohorts")

      # `short` makes each command measure as little as it can. Sessions that share a `memo` do not repeat a command
      # that another page has run after the same steps, unless a later one needs the files that it leaves.
      def initialize(blocks, folder, short:, memo: {}, env: {})
        @blocks = blocks
        @folder = folder
        @short = short
        @memo = memo
        @env = env
        @history = []
      end

      # Yields the result of each command.
      def each
        prepare
        @blocks.each do |block|
          add_file(block) if block.file
          block.steps.each { |step| yield result_of(block, step) }
        end
      ensure
        @rates&.stop
      end

      private

      def app = "#{@folder}/shop"

      def steps = @blocks.flat_map(&:steps)

      def prepare
        @blocks.all?(&:shop?) ? build_shop : FileUtils.mkdir_p(app)
        write("bin/railgauge", COMMAND, perm: 0o755)
        FileUtils.mkdir_p(%w[tmp exports results].map { |name| "#{@folder}/#{name}" })
        FileUtils.cp(Dir.glob("#{RESULTS}/rails_ruby_bench_*"), "#{@folder}/results")
        @rates = MockServer.new { MockServer.reply('{"eur": 0.91}', headers: {"Content-Type" => "application/json"}) }
      end

      # A page that opens with `init` gets the app without the files that it writes.
      def build_shop
        first = steps.map(&:arguments).find(&:any?).to_a
        SampleApp.build(app, with_experiment: first.first != "init" || first.include?("--ci"))
      end

      def add_file(block)
        @history += [block.body]
        write("shop/#{block.file}", block.body)
      end

      def result_of(block, step)
        @history += [step.command]
        @memo[@history] = run(block, step) if files_needed?(step) || !@memo.key?(@history)
        out, err, status = @memo.fetch(@history)
        Result.new(block, step, block.stderr? ? err + out : out, err, status.exitstatus)
      end

      def files_needed?(step)
        later = steps.drop_while { |other| !other.eql?(step) }.drop(1)
        (step.arguments.first == "compare") ? later.any? { |other| other.command.include?("railgauge-runs") } : later.any?
      end

      def run(block, step)
        return shell(step, "") unless @short

        Shortening.new(step, app).around { |options| shell(step, block.short_options || options) }
      end

      def shell(step, options)
        own = step.arguments.any? ? {"SHORT_OPTIONS" => options} : {"RUBYLIB" => "#{ROOT}/lib"}
        out, err, status = Open3.capture3(env.merge(own), "sh", "-c", step.command, chdir: app)
        [anonymous(out), anonymous(err), status]
      end

      def env
        path = ["#{@folder}/bin", ENV["PATH"], *Dir.glob("#{rubies}/3.[34]*/bin")].join(":")
        {
          "PATH" => path, "TMPDIR" => "#{@folder}/tmp", "DATABASE_URL" => nil, "GITHUB_STEP_SUMMARY" => nil,
          "RATES_URL" => ("http://127.0.0.1:#{@rates.port}/v1/latest" if mentions?("euro-prices")),
          "EXPORTS" => ("#{@folder}/exports" if mentions?("EXPORTS")),
          "RAILGAUGE_ROUNDS_AT_ONCE" => "1", **SampleApp::GIT_ENV, **@env
        }
      end

      def mentions?(word) = @blocks.any? { |block| block.body.include?(word) }

      def rubies = ENV.fetch("RAILGAUGE_TEST_RUBIES", "#{@folder}/rubies")

      # Names no path of the machine that ran it.
      def anonymous(text)
        paths = {
          "#{@folder}/tmp" => "/tmp", @folder => "~", ROOT => "~/railgauge", rubies => "~/.rubies",
          "#{Dir.home}/" => "~/"
        }
        text.force_encoding("UTF-8").gsub(Regexp.union(paths.keys), paths)
      end

      def write(path, text, **options)
        FileUtils.mkdir_p(File.dirname("#{@folder}/#{path}"))
        File.write("#{@folder}/#{path}", text, **options)
      end
    end
  end
end
