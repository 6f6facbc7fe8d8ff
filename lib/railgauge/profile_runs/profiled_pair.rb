# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Two variants of one workload, staged and piloted, for profiled trials in lockstep. No such trial is stored as a round.
    class ProfiledPair
      attr_reader :pilot #: Pilot
      # What could not be had, and why.
      attr_reader :caveats #: Array[Caveat]

      # @rbs @driver: untyped
      # @rbs @seed: Seed
      # @rbs @options: Options
      # @rbs @notify: notify
      # @rbs @tools: Hash[[String, String], Hash[String, untyped]?]

      # It holds the machine for the length of the block.
      #: [T] (Experiment, Workload, Array[Variant], options: Options, notify: notify) { (ProfiledPair) -> T } -> T
      def self.open(experiment, workload, variants, options:, notify:)
        raise InputError.new("#{workload.name} is a command, which cannot be profiled", at: workload.location, hint: "make it a script that calls run_benchmark") if workload.command

        plain = one_at_a_time(workload, options)
        alone = experiment.with(workloads: [plain], variants: variants.map { |variant| variant.with(baseline: nil, server: one_thread(variant.server)) })
        System::Scratch.open do |folder|
          driver = Measuring::Kinds::TABLE.fetch(plain.kind).new(plain, alone, folder:, notify:)
          System::MachineLock.hold(waiting: notify) { yield new(driver, Seed.new(number: experiment.seed), options, notify) }
        ensure
          driver&.close
        end
      end

      # The workload as it is profiled. The sizes that were given for another mode do not suit this one.
      #: (Workload, Options) -> Workload
      def self.one_at_a_time(workload, options)
        sizes = options.boot ? {actions: 1, warmup: 0} : {}
        sizes = {actions: nil, warmup: nil, schedule: nil}.merge(sizes) unless workload.mode == "latency"
        workload.with(mode: "latency", rate: nil, primary: nil, server: one_thread(workload.server), users: [workload.users, 4].min, **sizes)
      end

      #: (ServerSettings) -> ServerSettings
      def self.one_thread(server) = server.command ? server : server.with(threads: 1)

      #: (untyped, Seed, Options, ^(String) -> void) -> void
      def initialize(driver, seed, options, notify)
        @driver = driver
        @seed = seed
        @options = options
        @notify = notify
        @caveats = []
        @tools = {}
        driver.prepare
        if %w[time memory].none? { |kind| slots.all? { |slot| tool(slot, kind) } }
          raise MeasureError.new("nothing can be profiled: #{caveats.map(&:message).join(" ")}", hint: "`railgauge run` still measures time, memory and GC as totals")
        end

        notify.call("Piloting #{slots.fetch(0).workload.name}")
        @pilot = driver.pilot(attempt: 0)
      end

      #: () -> Array[Staging::Slot]
      def slots = @driver.slots

      # The actions in a profiled trial.
      #: () -> Integer
      def count = @options.boot ? 1 : pilot.actions

      # By slot, what its processes recorded under the recorder of that place. Nil if one cannot be had.
      #: (Array[String], round: Integer, ?count: Integer) -> Array[Array[Hash[String, untyped]]]?
      def record(kinds, round:, count: self.count)
        used = slots.first(kinds.size)
        settings = used.each_with_index.map { |slot, index| tool(slot, kinds.fetch(index)) }
        return unless settings.all?

        used.zip(settings) { |slot, own| slot.profiling = @options.settings.merge(own.to_h, {"root" => File.realpath(slot.stage.root)}) }
        @driver.data.providing { RecordingRound.new(used, pilot, seed: @seed.derive("profile", round)).call(@options.boot ? nil : count) }
      end

      private

      #: (Staging::Slot, String) -> Hash[String, untyped]?
      def tool(slot, kind)
        ruby = slot.launch.ruby
        @tools.fetch([ruby.executable, kind]) { |key| @tools[key] = RecorderInstaller.new(ruby, notify: @notify).settings(kind, boot: @options.boot) }
      rescue MeasureError => error
        @notify.call(error.explanation)
        caveats << Caveat.new(code: "no_#{kind}_profile", message: "There is no profile of #{kind}: #{error.message}.")
        @tools[[slot.launch.ruby.executable, kind]] = nil
      end
    end
  end
end
