# frozen_string_literal: true

module Railgauge
  module CLI
    # The groups of options that several commands take.
    #
    # @rbs module-self Thor::_Declarations
    module SharedOptions
      #: () -> void
      def report_format_option
        option :format, enum: Reports::Formats::TABLE.keys, default: "terminal", desc: "How to print the result"
      end

      #: () -> void
      def plain_format_option
        option :format, enum: %w[terminal json], default: "terminal", desc: "How to print the result"
      end

      #: (formats: Array[String]) -> void
      def output_options(formats:)
        option :format, enum: formats, desc: "How to write it (default: by the output's extension, or terminal)"
        option :output, banner: "FILE", desc: "Write to a file"
      end

      #: () -> void
      def result_options
        report_format_option
        option :fail_on, repeatable: true, banner: "VERDICTS",
          desc: "Exit 1 on these overall verdicts: worse, different, inconclusive, or a list such as worse,different"
        option :junit, banner: "FILE", desc: "Also write the primary comparisons as JUnit XML"
      end

      #: () -> void
      def measuring_options
        option :out, banner: "DIR", desc: "The run folder; the same one again resumes it (default: railgauge-runs/NAME)"
        result_options
        option :budget, banner: "TIME", desc: "The most time to spend, such as 5m"
        option :database_server, banner: "URL",
          desc: "The server and login for the experiment's databases, in place of those in its file"
        option :explain, type: :boolean, desc: "After a regression, show the methods behind it"
        cache_option
      end

      #: () -> void
      def cache_option
        option :cache, type: :boolean, default: true, desc: "Take unchanged set-up and sizes from earlier runs"
      end

      #: () -> void
      def exactly_option
        option :exactly, banner: "N", desc: "This many rounds, with no early stop"
      end

      #: () -> void
      def allow_option
        option :allow, repeatable: true, banner: "TARGET",
          desc: "A path to write, or a HOST:PORT or URL to reach, beyond the trial; repeat it for more, or say `all`"
      end

      #: () -> void
      def ignore_option
        option :ignore, repeatable: true, banner: "PATTERN",
          desc: "A regular expression for output that may differ between variants; repeat it for more, or say `all`"
      end

      #: () -> void
      def database_options
        option :database_latency, banner: "TIME", desc: "A delay on each round trip to a database, such as 1ms"
        option :rows, banner: "SIZES", desc: "Grow the copy's tables, such as reviews=1_000_000 or 100x"
      end

      #: () -> void
      def profiling_options
        option :out, banner: "DIR", desc: "The folder for its files"
        option :workload, banner: "NAME", desc: "Which workload"
        option :variant, banner: "NAME", desc: "Which variant"
        option :exact, type: :boolean, desc: "Take the stack of every allocation"
        cache_option
        plain_format_option
      end

      #: () -> void
      def search_options
        option :out, banner: "DIR", desc: "The folder for its runs; the same one again resumes it"
        option :workload, banner: "NAME", desc: "Which workload (default: the first)"
        allow_option
        ignore_option
        database_options
        cache_option
        plain_format_option
      end
    end
  end
end
