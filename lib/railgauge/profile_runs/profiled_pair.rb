# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Two variants of one workload, staged and piloted, for profiled trials in lockstep. No such trial is stored as a
    # round.
    class ProfiledPair
      # @rbs! type driver = Measuring::Driver[Measuring::_Launcher]

      MOST_USERS = 4 #: Integer
      NOTE_TAKERS = [Profiles::Recorders::EVIDENCE, Profiles::Recorders::AUDIT].freeze #: Array[String]

      attr_reader :pilot #: Pilot
      # What could not be had, and why.
      attr_reader :caveats #: Array[Caveat]

      # @rbs @driver: driver
      # @rbs @seed: Seed
      # @rbs @options: Options
      # @rbs @notify: notify
      # @rbs @refusals: Array[Refusal]
      # @rbs @recorders: Hash[[String, String], ProbeClient::ProbeSettings?] -- by Ruby and name

      # It holds the machine for the length of the block.
      #: [T] (Experiment, Workload, Array[Variant], options: Options, notify: notify) { (ProfiledPair) -> T } -> T
      def self.open(experiment, workload, variants, options:, notify:)
        driver_class = Measuring::Kinds::RECORDABLE.fetch(workload.kind) { refuse(workload) }
        profiled = one_at_a_time(workload, options)
        variants = variants.map { |variant| variant.with(baseline: nil, server: one_thread(variant.server)) }
        driver_class.open(profiled, experiment.with(workloads: [profiled], variants:), notify:) do |driver|
          System::MachineLock.hold(waiting: notify) do
            yield new(driver, seed: Seed.new(number: experiment.seed), options:, notify:)
          end
        end
      end

      # The workload as it is profiled. The sizes that were given for another mode do not suit this one.
      #: (Workload, Options) -> Workload
      def self.one_at_a_time(workload, options)
        workload = workload.with(actions: nil, warmup: nil, schedule: nil) unless workload.mode_traits.sequential?
        workload = workload.with(actions: 1, warmup: 0, jobs: "enqueue") if options.boot
        users = [workload.users, MOST_USERS].min
        sequential = workload.with(mode: Mode::LATENCY.name, rate: nil, p99_seconds: nil, primary: nil)
        sequential.with(server: one_thread(workload.server), users:)
      end

      #: (ServerSettings) -> ServerSettings
      def self.one_thread(server) = server.command ? server : server.with(threads: 1)

      #: (Workload) -> bot
      def self.refuse(workload)
        message = "#{workload.name} is a #{workload.kind}, which cannot be profiled"
        raise InputError.new(message, at: workload.location, hint: "make it a script that calls run_benchmark")
      end
      private_class_method :refuse

      #: (driver, seed: Seed, options: Options, notify: notify) -> void
      def initialize(driver, seed:, options:, notify:)
        @driver = driver
        @seed = seed
        @options = options
        @notify = notify
        @caveats = []
        @recorders = {}
        driver.prepare
        refuse_without_recorders
        notify.call("Piloting #{slots.fetch(0).workload.name}")
        @pilot = driver.pilot(attempt: 0, judged: false)
        @refusals = pilot.refusals
        caveats.concat(pilot.caveats.select { |caveat| caveat.code == Measuring::Jobs::Omissions::CODE })
      end

      #: () -> Array[Staging::Slot]
      def slots = @driver.slots

      # Of the set-up, the pilot and the trials so far, as it bears on these variants.
      #: (Array[Variant]) -> Analysis::Fencing
      def fencing(variants)
        @refusals += @driver.take_refusals
        guards = [pilot.guard].compact
        Analysis::Fencing.of(pilot.workload, guards:, refusals: @refusals, variants: variants.map(&:name))
      end

      # It changes with the program, its scenario and its Ruby.
      #: () -> String
      def digest = System::Cache.key(*@driver.fingerprints.values)

      # The actions in a profiled trial.
      #: () -> Integer
      def count = @options.boot ? 1 : pilot.actions

      # Takes the name of a recorder for each slot, and gives what its processes recorded. Nil if one cannot be had.
      # @rbs recorders: Array[String]
      # @rbs round: Integer
      # @rbs count: Integer
      # @rbs used_slots: Array[Staging::Slot]
      # @rbs return: Array[RecordingRound::outputs]?
      def record(recorders, round:, count: self.count, used_slots: slots.first(recorders.size))
        fitted = used_slots.each_with_index.map { |slot, index| fit_recorder(slot, recorders.fetch(index)) }
        return unless fitted.all?

        paced = recorders.intersect?(NOTE_TAKERS) ? paced_for_evidence(count) : pilot
        by_slot = @driver.until_settled do
          recording = RecordingRound.new(@driver.launcher, used_slots, paced, seed: @seed.derive("profile", round))
          @driver.within_quota(paced) { @options.boot ? recording.record_boots : recording.record_actions(count) }
        end
        caveats.concat(@driver.take_caveats)
        by_slot
      end

      # For each slot, in a trial without any recorder.
      #: (System::Perf, round: Integer) -> Array[Hash[System::Perf::Place, Float]]
      def sample(perf, round:)
        slots.each { |slot| slot.recorder_settings = ProbeClient::ProbeSettings.new }
        @driver.until_settled do
          recording = RecordingRound.new(@driver.launcher, slots, pilot, seed: @seed.derive("profile", round))
          @driver.within_quota(pilot) { recording.sample_actions(perf, count) }
        end
      end

      # Of the first variant, in a trial without any recorder.
      #: () -> Array[Holder]
      def find_holders
        slots.fetch(0).recorder_settings = ProbeClient::ProbeSettings.new
        @driver.until_settled do
          RecordingRound.new(@driver.launcher, slots.first(1), pilot, seed: @seed.derive("holders")).find_holders(count)
        end
      end

      private

      #: () -> void
      def refuse_without_recorders
        main_recorders = [Profiles::Recorders::TIME, Profiles::Recorders::MEMORY]
        return if main_recorders.any? { |recorder| slots.all? { |slot| settings_of(recorder, slot.launch.ruby) } }

        raise MeasureError.new(
          "nothing can be profiled: #{caveats.map(&:message).join(" ")}",
          hint: "`railgauge run` still measures time, memory and GC as totals"
        )
      end

      # Whether the slot's next trial can have that recorder.
      #: (Staging::Slot, String) -> bool
      def fit_recorder(slot, recorder)
        own_settings = settings_of(recorder, slot.launch.ruby)
        return false unless own_settings

        common_settings = @options.settings.merge("root" => File.realpath(slot.root))
        slot.recorder_settings = ProbeClient::ProbeSettings.of(common_settings) + own_settings
        true
      end

      # Evidence is counted by iteration, so a script plays them singly. That is too slow for its whole warm-up.
      #: (Integer) -> Pilot
      def paced_for_evidence(count)
        return pilot if slots.fetch(0).workload.kind_traits.serves_http

        pilot.with(repeat: 1, block: 1, warmup: [pilot.warmup, count].min)
      end

      # Nil if that Ruby cannot have the recorder, which is said only once.
      #: (String, Rubies::Interpreter) -> ProbeClient::ProbeSettings?
      def settings_of(recorder, ruby)
        @recorders.fetch([ruby.executable, recorder]) { |key| @recorders[key] = install(recorder, ruby) }
      end

      #: (String, Rubies::Interpreter) -> ProbeClient::ProbeSettings?
      def install(recorder, ruby)
        installer = RecorderInstaller.new(ruby, notify: @notify)
        ProbeClient::ProbeSettings.of(installer.settings(recorder))
      rescue MeasureError => error
        @notify.call(error.explanation)
        message = "There is no profile of #{recorder}: #{error.message}."
        caveats << Caveat.new(code: "no_#{recorder}_profile", message:)
        nil
      end
    end
  end
end
