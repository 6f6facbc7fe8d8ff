# frozen_string_literal: true

require "yaml"

module Bench
  module Gallery
    CHANGES = []

    # Every program has these. CHANGED is true in the variant, and `spin(100_000)` takes about a millisecond.
    PRELUDE = <<~RUBY
      require "json"
      require "securerandom"
      CHANGED = ENV.key?("CHANGED")
      def spin(count)
        index = 0
        index += 1 while index < count
      end
    RUBY

    # For changes that the length of a trial has no bearing on.
    SHORT = {actions: 200, warmup: 50}.freeze

    # `truth` has the overall verdicts that are right, and `says` what the opening sentences must hold.
    Change = Struct.new(:name, :truth, :says, :files, :workload, :variant, :settings, keyword_init: true) do
      def measure(&block)
        Dir.mktmpdir do |root|
          files.merge("railgauge.yml" => experiment).each do |path, text|
            FileUtils.mkdir_p(File.dirname(File.join(root, path)))
            File.write(File.join(root, path), text)
          end
          Command.run("run", "railgauge.yml", "--fail-on", "worse", chdir: root, &block)
        end
      end

      # `inconclusive` claims nothing, so it is withheld and not wrong, unless it lets a fault through the gate.
      def outcome_of(command)
        verdict = command.overall_verdict
        return (verdict == "inconclusive" && harmless?) ? "withheld" : "WRONG" unless truth.include?(verdict)
        return "WRONG" unless command.exit_code == (%w[worse mixed].include?(verdict) ? 1 : 0)

        (says.nil? || command.sentences.join(" ").match?(says)) ? "right" : "WRONG"
      end

      private

      def harmless? = truth.intersect?(%w[better equivalent])

      def experiment
        variants = {before: {}, after: variant || {env: {CHANGED: "1"}}}
        keys = {rounds: 10, workloads: {shop: workload}, variants:}.merge(settings || {})
        YAML.dump(JSON.parse(JSON.generate(keys)))
      end
    end

    module_function

    def add(name, truth, **fields) = CHANGES << Change.new(name:, truth: Array(truth), **fields)

    # `request` sees `env`, and gives the body or a whole Rack response.
    def rack(name, truth, request:, boot: "", scenario: nil, files: {}, workload: SHORT, **fields)
      app = <<~RUBY
        #{PRELUDE}
        #{boot}
        def answer(env)
          #{request}
        end
        run(lambda do |env|
          reply = answer(env)
          reply.is_a?(Array) ? reply : [200, {"content-type" => "text/html"}, [reply]]
        end)
      RUBY
      files = files.merge("config.ru" => app, **scenario_file(scenario))
      add("rack: #{name}", truth, files:, workload: {app: ".", **traffic(scenario), **workload}, **fields)
    end

    def script(name, truth, iteration:, boot: "", workload: {}, **fields)
      files = {"bench.rb" => "#{PRELUDE}\n#{boot}\nrun_benchmark do\n#{iteration}\nend\n"}
      add("script: #{name}", truth, files:, workload: {script: "bench.rb", **workload}, **fields)
    end

    def command(name, truth, program:)
      files = {"job.rb" => "#{PRELUDE}\n#{program}"}
      add("command: #{name}", truth, files:, workload: {command: "ruby job.rb", iterations: 3})
    end

    def scenario_file(actions) = actions ? {"scenario.rb" => "Railgauge.scenario do\n#{actions}\nend\n"} : {}

    def traffic(scenario) = scenario ? {scenario: "scenario.rb"} : {paths: "/"}
  end
end
