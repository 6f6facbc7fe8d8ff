# frozen_string_literal: true

module Railgauge
  module CLI
    # Records an experiment's outside calls, and says before and after what it lets through.
    class Record < Command
      WARNING = "This calls the real services, with the app's own keys. Each distinct call is sent once, writes such " \
        "as POST too.\nDatabases, files and mail are fenced as in a run. Answer a call with `outside` in the " \
        "scenario to keep it from being sent." #: String
      DOUBTFUL_STATUSES = [401, 403, 429, *500..599].freeze #: Array[Integer]

      # With specs, those are the variants, as for `compare`.
      #: (String, Array[String]) -> Integer
      def call(target, specs)
        experiment = experiment_of(target, specs)
        console.hide_secrets_of(experiment)
        run = Running::RecordingRun.new(experiment, notify: console.notifier)
        console.tell(WARNING)
        record(run)
        show(calls_of(run) + outcome_of(run))
        refuse_gaps(run)
        ExitCode::DONE
      end

      private

      #: (String, Array[String]) -> Experiment
      def experiment_of(target, specs)
        own_file = File.join(target, Config::ExperimentFile::USUAL_FILE)
        if specs.any?
          app = (File.basename(target) == Config::ExperimentFile::USUAL_FILE) ? File.dirname(target) : target
          Config::CommandLine.experiment(app, specs, options.settings)
        else
          plain = File.file?(own_file) && !options.given?("scenario")
          Config::CommandLine.file_or_program(plain ? own_file : target, options.settings)
        end
      end

      #: (Running::RecordingRun) -> void
      def record(run)
        run.call
      rescue Error, SignalException => error
        show([*calls_of(run), File.exist?(run.path) ? "#{run.path} is as it was." : "Nothing was written."])
        refuse_gaps(run) if error.is_a?(Error) && error.code == :outside_call
        raise
      end

      #: (Running::RecordingRun) -> Array[String]
      def calls_of(run)
        sent, withheld = run.recorder.sent, run.recorder.withheld
        writes = sent.count { |one| !one.call.read? }
        counts = "#{Reports::Numbers.count(sent.size, "call")}, with #{Reports::Numbers.count(writes, "write")}"
        title = "Sent #{counts}#{sent.empty? ? "." : ":"}"
        [title, *table_of(sent, run), ("Not sent:" if withheld.any?), *table_of(withheld, run)].compact
      end

      #: (Array[Outside::Recording::Sent], Running::RecordingRun) -> Array[String]
      def table_of(calls, run)
        rows = calls.map { |one| ["  #{console.clean(run.shown(one.call))}", result_of(one)] }
        rows.empty? ? [] : Reports::Grid.new(rows, left: [0, 1]).lines
      end

      #: (Outside::Recording::Sent) -> String
      def result_of(sent)
        reply = sent.reply
        return sent.problem.to_s unless reply

        doubt = "; every run will get this error" if DOUBTFUL_STATUSES.include?(reply.status)
        taken, connecting = [reply.seconds, reply.connecting_seconds].map { |seconds| (seconds * 1000).round }
        "#{reply.status} in #{taken} ms, after #{connecting} ms to connect#{doubt}"
      end

      #: (Running::RecordingRun) -> Array[String]
      def outcome_of(run)
        opened = run.allowed.join(", ")
        allowed = "What `allow` opens is reached directly, and not recorded: #{opened}." unless opened.empty?
        return [allowed, "Nothing was written."].compact if run.fresh.empty?

        kept = ", and kept #{run.kept.size} from before" if run.kept.any?
        answers = Reports::Numbers.count(run.fresh.size, "answer")
        [allowed, "Wrote #{answers} to #{run.path}#{kept}. Read it, and commit it."].compact
      end

      # Even if the app has gone on without them, as it would in a run.
      #: (Running::RecordingRun) -> void
      def refuse_gaps(run)
        missed = (run.recorder.sent + run.recorder.withheld).find(&:problem)
        return unless missed

        again = "record again once the service can be reached, or " if run.recorder.sent.any?(&:problem)
        raise MeasureError.new(
          "#{run.shown(missed.call)} got no answer: #{missed.problem}",
          hint: "#{again}answer it with `outside` in the scenario"
        )
      end

      #: (Array[String]) -> void
      def show(lines) = console.show("#{console.clean(lines.join("\n"))}\n")
    end
  end
end
