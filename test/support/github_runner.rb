# frozen_string_literal: true

require "open3"

module Railgauge
  # Runs the jobs of a workflow as GitHub's runner would. It passes over `uses`, and only notes what would change this
  # machine.
  class GithubRunner
    Job = Struct.new(:result, :outputs, :log, :summary)

    NOTED_PROGRAMS = %w[sudo gem].freeze
    EXPRESSION = /\$\{\{(.*?)\}\}/m
    TERM = /'[^']*'|[a-z][\w.-]*(?:\(\))?/
    BASH = %w[bash --noprofile --norc -eo pipefail -c].freeze

    # `folder` is the runner's own, and `env` what the machine has.
    def initialize(text, workspace:, folder:, env: {})
      @workflow = Psych.safe_load(text)
      @workspace = workspace
      @folder = folder
      programs = FileUtils.mkdir_p("#{folder}/bin").first
      NOTED_PROGRAMS.each { |name| File.write("#{programs}/#{name}", "#!/bin/sh\necho \"#{name} $*\"\n", perm: 0o755) }
      @env = env.merge(
        "PATH" => "#{programs}:#{ROOT}/bin:#{env.fetch("PATH", ENV["PATH"])}", "RUNNER_TEMP" => folder,
        "GITHUB_WORKSPACE" => workspace, "GITHUB_WORKFLOW" => @workflow.fetch("name"),
        "GITHUB_OUTPUT" => "#{folder}/output", "GITHUB_STEP_SUMMARY" => "#{folder}/summary"
      )
    end

    # The context has values by their paths, such as "github.actor".
    def run(name, context)
      job = @workflow.dig("jobs", name)
      @context = context.merge("always()" => true, "cancelled()" => false)
      return Job.new("skipped") unless value_of(job.fetch("if", "always()"))

      File.write(@env["GITHUB_STEP_SUMMARY"], "")
      log = +""
      passed = run_steps(job, log)
      outputs = job.fetch("outputs", {}).transform_values { |text| filled(text) }
      Job.new(passed ? "success" : "failure", outputs, log, File.read(@env["GITHUB_STEP_SUMMARY"], encoding: "UTF-8"))
    end

    private

    def run_steps(job, log)
      passed = true
      job.fetch("steps").select { |step| step["run"] }.each do |step|
        passed &= run_step(step, job, log) if passed || step["if"] == "always()"
      end
      passed
    end

    def run_step(step, job, log)
      File.write(@env["GITHUB_OUTPUT"], "")
      folder = step["working-directory"] || job.dig("defaults", "run", "working-directory") || "."
      env = @env.merge(step.fetch("env", {}).transform_values { |text| filled(text) })
      output, status = Open3.capture2e(env, *BASH, in_own_home(step["run"]), chdir: File.join(@workspace, folder))
      log << output.force_encoding("UTF-8")
      File.foreach(@env["GITHUB_OUTPUT"], chomp: true) do |line|
        name, value = line.split("=", 2)
        @context["steps.#{step["id"]}.outputs.#{name}"] = value
      end
      status.success? || filled(step["continue-on-error"].to_s) == "true"
    end

    # A step removes part of the cache, which belongs to this machine's user, and in which other tests are working.
    def in_own_home(script) = script.gsub(" ~/") { " #{@folder}/home/" }

    def filled(text) = text.gsub(EXPRESSION) { value_of($1).to_s }

    # Its operators are Ruby's too.
    def value_of(expression)
      instance_eval(expression.gsub(TERM) { |term| term.start_with?("'") ? term : @context.fetch(term, "").inspect })
    end
  end
end
