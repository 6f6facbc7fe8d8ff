# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # Searches for the workers and threads that hold the highest rate: a survey, heats of the settings that could win,
      # and then fresh rounds of the choice alone. The heats only choose, and the rate that is claimed rests on those
      # rounds.
      class Finder
        # Of the budget: for a survey, and for one that has all the settings that there are.
        SURVEY_SHARE = 0.2 #: Float
        ONLY_HEAT_SHARE = 0.65 #: Float
        HEAT_ROUNDS = 2 #: Integer
        MOST_SETTINGS_IN_HEAT = 4 #: Integer
        MOST_HEATS = 3 #: Integer
        # The choice has this many rounds, and as many again while its interval reaches further than the share below.
        CONFIRMING_ROUNDS = 4 #: Integer
        WANTED_REACH = 0.1 #: Float
        MOST_CONFIRMING_HEATS = 3 #: Integer
        # A whole search takes about as long as a heat of so many settings.
        SETTINGS_IN_USUAL_SEARCH = 12 #: Integer
        # An interval needs two.
        FEWEST_CONFIRMING_ROUNDS = 2 #: Integer

        # @rbs @experiment: Experiment
        # @rbs @question: Question
        # @rbs @heats: Heats
        # @rbs @choices: Choices
        # @rbs @notify: notify
        # @rbs @confirming: Array[Heat]
        # @rbs @untried: Array[Setting] -- those that could have won, and for which the budget had no time

        # The experiment has one workload, and the app's other settings as its variant.
        #: (Experiment, Question, step_runner: StepRunner, notify: notify) -> void
        def initialize(experiment, question, step_runner:, notify:)
          @experiment = experiment
          @question = question
          @heats = Heats.new(experiment, question, step_runner:)
          @choices = Choices.new(question)
          @notify = notify
          @confirming = []
          @untried = []
        end

        #: () -> Sizing
        def call
          search
          confirm if field
          sizing
        end

        # For a caller that will test them itself: the choice first, and then the others by their rates.
        #: () -> Array[Setting]
        def shortlist
          search if @question.budget_seconds.positive?
          known = field
          known ? [known.choice, *known.fitting].compact.map(&:setting).uniq : []
        end

        # Whether the budget had no time for settings that could have won.
        #: () -> bool
        def cut_short? = @heats.all.empty? || untried.any?

        private

        #: () -> Array[Setting]
        def untried = @untried - @heats.all.flat_map(&:settings) - @heats.failures.keys

        #: () -> Field?
        def field
          Field.new(standings, @question, failed: @heats.failures.keys) if @heats.all.any?
        end

        #: () -> Standings
        def standings = Standings.new(@heats.all - @confirming, confirming: @confirming)

        #: () -> void
        def search
          refuse_other_programs
          survey
          MOST_HEATS.times { |number| break unless next_heat(opening: number.zero?) }
        end

        # A first set-up may take all of its share, and is cached for the second try.
        #: () -> void
        def survey
          settings = @choices.first
          rounds, share = (@choices.few? && !settings.one?) ? [HEAT_ROUNDS, ONLY_HEAT_SHARE] : [1, SURVEY_SHARE]
          announce(settings)
          heat = @heats.run("survey", settings, rounds:, share:)
          @heats.run("survey", settings - @heats.failures.keys, rounds:, share: 1.0) unless heat
        end

        #: () -> void
        def refuse_other_programs
          workload = @experiment.workloads.fetch(0)
          unless workload.kind_traits.serves_http
            raise InputError.new("#{workload.name} is a #{workload.kind}, and only an app has a capacity",
              at: workload.location, hint: "choose an app with --workload")
          end
          return unless @experiment.baseline.server.over(workload.server).command

          raise InputError.new("#{workload.name} is served by a command of its own, which sets its size",
            at: workload.location("server.command"), hint: "write a variant for each size, and give the workload `p99`")
        end

        #: (Array[Setting]) -> void
        def announce(settings) = @notify.call("Trying #{settings.map(&:name).join(", ")}")

        # Whether there was one.
        #: (opening: bool) -> bool
        def next_heat(opening:)
          known = field
          return false if known.nil? || Sizing.hopeless?(known.measured)

          wanted = known.contenders(opening:).first(MOST_SETTINGS_IN_HEAT)
          @untried = wanted - known.measured.map(&:setting)
          rounds = heat_rounds
          settings = wanted.first([@heats.affordable_settings(rounds:), 0].max)
          return false if settings.size < 2 && (settings & @untried).empty?

          announce(settings)
          @heats.run("heat", settings, rounds:, together: known.room_for?(settings))
          true
        end

        # Where time is short, a rough look at a setting that could win is worth more than none.
        #: () -> Integer
        def heat_rounds
          short_of_time = @heats.affordable_settings(rounds: HEAT_ROUNDS) < 2
          (short_of_time && @untried.any?) ? 1 : HEAT_ROUNDS
        end

        # A choice that fails, holds no rate or passes the memory limit on fresh rounds gives way to the next.
        #: () -> void
        def confirm
          while (setting = field&.choice&.setting)
            @notify.call("Confirming #{setting.name} on fresh rounds")
            confirm_until_sure(setting)
            standing = field&.fitting&.find { |one| one.setting == setting }
            break if standing&.rate&.positive?

            @heats.failures[setting] = "it held no rate on fresh rounds" if standing
            @confirming = []
          end
        end

        #: (Setting) -> void
        def confirm_until_sure(setting)
          MOST_CONFIRMING_HEATS.times do
            heat = @heats.run("confirm", [setting], rounds: CONFIRMING_ROUNDS, share: 1.0)
            @confirming << heat if heat
            standing = confirmed
            break if heat.nil? || standing.nil? || standing.high.to_f <= standing.rate * (1 + WANTED_REACH)
            break unless @heats.affords?(rounds: CONFIRMING_ROUNDS)
          end
        end

        #: () -> Standing?
        def confirmed
          return if @confirming.sum { |heat| heat.rounds.size } < FEWEST_CONFIRMING_ROUNDS

          field&.fitting&.find { |one| one.setting == @confirming.fetch(0).settings.fetch(0) && one.rate.positive? }
        end

        #: () -> Sizing
        def sizing
          measured = field&.with_memory_limits.to_a
          Sizing.new(
            name: @experiment.workloads.fetch(0).name, question: @question, standings: measured,
            best: measured.find { |one| one.setting == confirmed&.setting }, drift: standings.drift,
            failures: @heats.failures, untried:,
            findings: @heats.all.map { |heat| Analysis::Findings.of(heat.run) },
            needed_seconds: SETTINGS_IN_USUAL_SEARCH * @heats.seconds_for(HEAT_ROUNDS)
          )
        end
      end
    end
  end
end
