# frozen_string_literal: true

module Railgauge
  module CLI
    # Joins shards into a run, and prints its report.
    class Merge < Command
      #: (Array[String]) -> Integer
      def call(shard_folders)
        fail_on = Gate.fail_on(options)
        folder = options.fetch_text("out")
        run = Store::Merge.new(shard_folders, Store::RunFolder.new(folder)).call(aim: Analysis::Gate.aim_of(fail_on))
        findings = Analysis::Findings.of(run)
        Result.new(findings, console).publish(options.fetch_text("format"), folder:)

        tell_if_enough(run)
        status = Gate.new(findings, options, console).call(run.experiment, folder:)
        refuse_to_pass if Analysis::Gate.new(findings, fail_on:).undecided?
        status
      end

      private

      #: (Run) -> void
      def tell_if_enough(run)
        stopping = Analysis::Stopping.new(run)
        return unless stopping.all_done? && stopping.settled_early.any?

        console.tell("No more rounds are needed, so any shard that is still at work can be cancelled.")
      end

      #: () -> bot
      def refuse_to_pass
        raise MeasureError.new("a gate needs every shard", hint: "merge again once the missing ones are there")
      end
    end
  end
end
