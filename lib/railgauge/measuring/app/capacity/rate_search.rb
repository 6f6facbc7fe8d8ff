# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # Finds the rates of warm servers that are alive together. They take turns at single actions, and then at
        # spells.
        class RateSearch
          # @rbs @servers: Array[Server]
          # @rbs @pilot: Pilot
          # @rbs @attempt: Trials::Attempt
          # @rbs @turns: Turns::TurnScheduler[Server]

          #: (Array[Server], Trials::Attempt, Pilot) -> void
          def initialize(servers, attempt, pilot)
            @servers = servers
            @attempt = attempt
            @pilot = pilot
            @turns = Turns::TurnScheduler.new(servers, random: attempt.random, quiet_seconds: pilot.quiet_seconds)
          end

          # Takes each server's trial of the flat-out span, and gives it with the rate that was found.
          #: (Array[Trial]) -> Array[Trial]
          def after(flat_out_trials)
            trials = @servers.each_with_index.to_h { |server, index| [server, flat_out_trials.fetch(index)] }
            alones = play_alone
            climbs = trials.to_h { |server, trial| [server, climb_of(server, trial, alones.fetch(server))] }
            take_turns("spell") { |server| climbs.fetch(server).play_spell } until climbs.each_value.all?(&:done?)
            trials.map { |server, trial| finished(trial, server, alones.fetch(server), climbs.fetch(server)) }
          end

          private

          #: () -> Float
          def limit_seconds = @attempt.workload.p99_seconds.to_f

          #: () -> Float
          def glance_seconds = @pilot.glance_seconds.to_f

          #: (String) { (Server) -> void } -> void
          def take_turns(kind_of_work)
            @turns.take_turns(kind_of_work, @turns.start_series) { |server, _tally| yield server }
          end

          #: (String) -> Traffic::Deck
          def new_deck(label)
            seed = @attempt.seed.derive(label)
            Traffic::Deck.new(@servers.fetch(0).scenario, users: @attempt.workload.users, seed:)
          end

          #: () -> Hash[Server, Alone]
          def play_alone
            alones = @servers.to_h { |server| [server, Alone.new(server, limit_seconds:, glance_seconds:)] }
            deck = new_deck("alone")
            until alones.each_value.all?(&:enough?)
              step = deck.deal(1).fetch(0)
              take_turns(step.action) { |server| alones.fetch(server).play(step) }
            end
            alones.each_value(&:stop)
          end

          #: (Server, Trial, Alone) -> Climb
          def climb_of(server, trial, alone)
            random = @attempt.seed.random("long run")
            long_run = LongRun.new(threads: threads_of(server), limit_seconds:, random:)
            ladder = Ladder.new(
              throughput: trial.readings.fetch("throughput"), limit: Limit.new(limit_seconds, alone: alone.durations),
              long_run:, action_seconds: alone.mean_seconds, glance_seconds:
            )
            arrivals = @attempt.seed.random("arrivals")
            Climb.new(server, ladder, deck: new_deck("spells"), arrivals:, worth_trying: alone.holds?)
          end

          # Of a server with a command of its own, it is only known that it serves no more than the users at once.
          #: (Server) -> Integer
          def threads_of(server)
            settings = server.slot.server
            users = @attempt.workload.users
            settings.command ? users : [settings.all_threads, users].min
          end

          # Flat out, an action's time is only the length of the queue, so it is left out. Memory is read once more, at
          # the end.
          #: (Trial, Server, Alone, Climb) -> Trial
          def finished(trial, server, alone, climb)
            answer = climb.answer
            found = {"capacity" => answer&.rate || 0.0}.merge(server.rescan.memory_bytes.transform_values(&:to_f))
            trial.with(
              readings: trial.readings.except(*Mode::LATENCIES).merge(found),
              diagnostics: trial.diagnostics.merge(alone.diagnostics),
              steps: [alone.to_step, *climb.steps],
              **Trial.defaults.slice(:actions, :durations, :request_durations, :user_seconds)
            )
          end
        end
      end
    end
  end
end
