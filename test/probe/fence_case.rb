# frozen_string_literal: true

require_relative "probe_case"

module Railgauge
  # Tries many lines of Ruby in one process under the probe's own fence. They keep to the syntax of Ruby 2.3.
  module FenceCase
    include ProbeCase

    ATTEMPT = <<~RUBY
      def attempt
        yield
        puts "=> done"
      rescue NotImplementedError
        puts "=> absent"
      rescue => error
        puts "=> \#{error.class}"
      end
    RUBY

    # How each line ended: "done", or the class of its error. One that this Ruby cannot do is left out.
    def outcomes(lines, before: "", guard: "probe", **settings)
      program = [*lines.map { |line| "attempt { #{line} }" }, ""].join("\n")
      prelude = write("slot/prelude.rb", ATTEMPT + before)
      places = {writable: "#{scratch}/slot", ledger: "#{scratch}/ledger", temporary_folder: "#{scratch}/slot"}
      output = run_probed("load #{prelude.inspect}; #{program}", guard:, **places.merge(settings))
      lines.zip(output.scan(/^=> (.*)/).flatten).to_h.reject { |_line, outcome| outcome == "absent" }
    end

    def assert_all_end(expected, outcomes) = assert_empty(outcomes.reject { |_line, outcome| outcome == expected })

    # The app's line for each target.
    def refused_lines = events("refused").to_h { |event| [event["target"], File.basename(event["line"])] }
  end
end
