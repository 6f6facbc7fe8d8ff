# frozen_string_literal: true

module Railgauge
  module CLI
    module Searches
      # Searches for the workers and threads with which an app holds most traffic.
      class Capacity < Base
        #: (String) -> Integer
        def call(target)
          experiment = load_experiment(target)
          folder = out_folder(experiment, "capacity")
          elsewhere = Placement.new(options).other_host(notify: console.notifier)
          step_runner = Search::StepRunner.new(folder, notify: console.notifier, elsewhere:)
          question = question_for(experiment)
          sizing = Search::Capacity::Finder.new(experiment, question, step_runner:, notify: console.notifier).call
          publish(Search::Capacity::Report.new(sizing), folder)
          sizing.best ? ExitCode::DONE : ExitCode::NOT_MEASURED
        end

        private

        #: (Search::Capacity::Report, String) -> void
        def publish(report, folder)
          show(report)
          page = File.join(folder, Result::PAGE)
          System::AtomicFile.write(page, report.html)
          console.tell("\nRuns: #{folder}\nReport: #{page}")
        end

        #: (Experiment) -> Search::Capacity::Question
        def question_for(experiment)
          Search::Capacity::Question.new(
            p99_seconds: p99_seconds || experiment.workloads.fetch(0).p99_seconds || refuse_without_limit,
            budget_seconds: options.fetch_field("budget").seconds,
            most_bytes: options.field("max_memory")&.bytes,
            workers: counts("workers", 0..Config::Settings::MAX_WORKERS),
            threads: counts("threads", 1..Config::Settings::MAX_THREADS),
            users: options.field("users")&.integer(1, Config::LoadReader::MAX_USERS),
            wanted_rate: options.field("rate")&.then { |field| Config::LoadReader.rate(field) }
          )
        end

        #: () -> Float?
        def p99_seconds = options.field("p99")&.then { |field| Config::LoadReader.p99_seconds(field) }

        #: () -> bot
        def refuse_without_limit
          raise InputError.new("capacity needs a limit on the p99", hint: "give it like --p99 300ms")
        end

        # Such as "2,4".
        #: (String, Range[Integer]) -> Array[Integer]?
        def counts(key, range)
          text = options.text(key)
          return unless text

          words = text.strip.split(/\s*[,\s]\s*/, -1)
          fields = (words.empty? ? [text] : words).map { |word| Config::Field.of(word, Options.flag(key), label: key) }
          fields.map { |field| field.integer(range.begin, range.end) }.uniq
        end
      end
    end
  end
end
