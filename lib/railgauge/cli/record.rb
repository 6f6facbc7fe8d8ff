# frozen_string_literal: true

module Railgauge
  module CLI
    # Records an experiment's outside calls, and says before and after what it lets through.
    class Record < Command
      WARNING = "This calls the real services, with the app's own keys. Each distinct call is sent once, writes such " \
        "as POST too.\nDatabases, files and mail stay copies. Answer a call with `outside` in the scenario to keep " \
        "it from being sent." #: String
      DOUBTFUL_STATUSES = [401, 403, 429, *500..599].freeze #: Array[Integer]

      # With specs, those are the variants, as for `compare`.
      #: (String, Array[String]) -> Integer
      def call(target, specs)
        experiment = experiment_of(target, specs)
        console.hide_secrets_of(experiment)
        run = Running::RecordingRun.new(experiment, notify: console.notifier)
        console.tell(WARNING)
        record(run)
        show(outcome_of(run))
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
      rescue Error, SignalException
        console.tell("#{run.path} is #{File.exist?(run.path) ? "as it was" : "not written"}.")
        raise
      ensure
        show(sent_by(run))
      end

      #: (Running::RecordingRun) -> Array[String]
      def sent_by(run)
        sent = run.recorder.sent
        return ["No call was sent."] if sent.empty?

        writes = sent.count { |one| !one.call.read? }
        rows = sent.map { |one| ["  #{run.shown(one.call)}", result_of(one)] }
        ["Sent #{counted(sent.size, "call")}, with #{counted(writes, "write")}:", *Reports::Grid.new(rows, left: [0, 1]).lines]
      end

      #: (Outside::Recording::Sent) -> String
      def result_of(sent)
        reply = sent.reply
        return "failed: #{sent.problem}" unless reply

        doubt = ", which every run will get" if DOUBTFUL_STATUSES.include?(reply.status)
        "#{reply.status} in #{(reply.seconds * 1000).round} ms#{doubt}"
      end

      #: (Running::RecordingRun) -> Array[String]
      def outcome_of(run)
        allowed = "What `allow` opens is reached directly, and not recorded: #{run.allowed.join(", ")}." if run.allowed.any?
        return [*allowed, "Nothing was written."] if run.fresh.empty?

        kept = ", and kept #{run.kept.size} from before" if run.kept.any?
        [*allowed, "Wrote #{counted(run.fresh.size, "answer")} to #{run.path}#{kept}. Read it, and commit it."]
      end

      # The app has gone on without them, and would in a run.
      #: (Running::RecordingRun) -> void
      def refuse_gaps(run)
        missed = run.recorder.sent.select(&:problem).map(&:call) + run.recorder.withheld
        return if missed.empty?

        limits = Outside::Recording::Recorder
        reason = "it stops at #{limits::MOST_CALLS} calls or #{limits::MOST_WRITES} writes; " if run.recorder.withheld.any?
        raise MeasureError.new(
          "#{counted(missed.size, "call")} got no answer, such as #{run.shown(missed.fetch(0))}",
          hint: "#{reason}record again when the service is up, or answer it with `outside` in the scenario"
        )
      end

      #: (Integer, String) -> String
      def counted(count, noun) = "#{count} #{noun}#{"s" unless count == 1}"

      #: (Array[String]) -> void
      def show(lines) = console.show("#{console.clean(lines.join("\n"))}\n")
    end
  end
end
