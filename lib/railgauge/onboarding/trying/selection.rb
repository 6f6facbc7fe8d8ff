# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Trying
      # Tries a scenario's actions on one server, and keeps of each the first way that works.
      class Selection
        # @rbs @server: Measuring::App::Server
        # @rbs @plays: Plays

        # Every way of every action as an action of its own, for the scenario that the server is given.
        #: (Array[Draft]) -> Array[Draft]
        def self.spread(drafts)
          drafts.reject(&:problem).flat_map { |draft| ways_of(draft) }.map { |way| signing_in_by_itself(way.loosest) }
        end

        # An account that cannot sign in then takes only its own actions with it.
        #: (Draft) -> Draft
        def self.signing_in_by_itself(way)
          session = way.session
          return way unless session

          way.with(session: nil, lines: ["user.memory[:#{session.name}] ||= begin", *session.lines, "end", *way.lines])
        end
        private_class_method :signing_in_by_itself

        #: (Draft) -> Array[Draft]
        def self.ways_of(draft)
          draft.ways.each_with_index.map { |way, index| way.with(name: "way_#{index}_of_#{draft.name}") }
        end

        #: (Measuring::App::Server, Hash[String, Tour]) -> void
        def initialize(server, tours)
          @server = server
          @plays = Plays.new(server, tours)
        end

        # Each with its problem, if it has one. The guesses for which there is no room are left out.
        # In a run a page may come before a test's write or after it, so the accounts' pages are tried at both times.
        #: (Array[Draft]) -> Array[Draft]
        def call(drafts)
          writes, pages = drafts.select(&:session).partition { |draft| draft.lines.any?(Logs::RouteDrafts::WRITE) }
          tried = (in_turn(drafts - writes) + in_turn(writes)).to_h { |draft| [draft.name, draft] }
          working = pages.reject { |page| tried[page.name]&.problem }
          in_turn(working).select(&:problem).each { |broken| tried[broken.name] = broken } if writes.any?
          drafts.filter_map { |draft| tried[draft.name] }
        end

        private

        #: (Array[Draft]) -> Array[Draft]
        def in_turn(drafts)
          working = 0
          drafts.filter_map do |draft|
            next draft if draft.problem
            next if draft.room&.then { |room| working >= room }

            outcome_of(draft).tap { |tried| working += 1 unless tried.problem }
          end
        end

        # The problem of one that fails is that of its first way.
        #: (Draft) -> Draft
        def outcome_of(draft)
          tried = [] #: Array[Draft]
          catch(:hung) do
            Selection.ways_of(draft).each do |way|
              try(way) { |outcome| tried << outcome }
              break unless tried.fetch(-1).problem
            end
          end
          @server.jobs&.run
          chosen = tried.find { |way| !way.problem } || tried.fetch(0)
          chosen.with(name: draft.name, weight: draft.weight, room: draft.room)
        end

        # An app may swallow the error of a call, and then fail for want of its answer.
        #: (Draft) { (Draft) -> void } -> void
        def try(way)
          earlier_calls = refused_calls
          played = @plays.call(way)
          yield (played.problem && refused_calls != earlier_calls) ? way.with(calls_outside: true) : played
        rescue TrialFailure, Traffic::ScenarioError => error
          return yield way.with(calls_outside: true) if error.code == :outside_call || refused_calls != earlier_calls

          yield way.with(problem: Tryout.problem_of(error).gsub(/action way_\d+_of_\w+, user \d+: /, ""))
          throw :hung if error.is_a?(TrialFailure) && error.final?
        end

        #: () -> Integer
        def refused_calls = @server.events.refusals.count(&:web?)
      end
    end
  end
end
