# frozen_string_literal: true

module Railgauge
  module CLI
    # The groups of options that several commands take.
    #
    # @rbs module-self _Declaring
    module SharedOptions
      #: () -> void
      def result_options
        option :format, enum: Reports::Formats::TABLE.keys, default: "terminal", desc: "How to print the result"
        option :fail_on, enum: Gate::FAILING.keys, banner: "VERDICT", desc: "Exit 1 if a primary comparison is worse or, with `inconclusive`, either"
        option :junit, banner: "FILE", desc: "Also write the primary comparisons as JUnit XML"
      end

      #: () -> void
      def measuring_options
        option :out, banner: "DIR", desc: "The run folder; the same one again resumes it (default: railgauge-runs/NAME)"
        result_options
        option :budget, banner: "TIME", desc: "The most time to spend, such as 5m"
        option :explain, type: :boolean, desc: "After a regression, show the methods behind it"
      end

      #: () -> void
      def exactly_option = option(:exactly, banner: "N", desc: "This many rounds, with no early stop")

      #: () -> void
      def plain_format_option = option(:format, enum: %w[terminal json], default: "terminal", desc: "How to print the result")

      #: () -> void
      def profiling_options
        option :out, banner: "DIR", desc: "The folder for its files"
        option :workload, banner: "NAME", desc: "Which workload"
        option :variant, banner: "NAME", desc: "Which variant"
        option :exact, type: :boolean, desc: "Take the stack of every allocation"
        plain_format_option
      end

      #: () -> void
      def search_options
        option :out, banner: "DIR", desc: "The folder for its runs; the same one again resumes it"
        option :workload, banner: "NAME", desc: "Which workload (default: the first)"
        plain_format_option
      end
    end
  end
end
