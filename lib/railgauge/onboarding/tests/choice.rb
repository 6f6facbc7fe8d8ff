# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # Chooses one request for each action of a controller, of those that can be repeated without end.
      class Choice
        MOST_PLAYS = 60 #: Integer
        # Signing in and out, but not `training_sessions#create` or `blog_index#update`.
        OF_SESSIONS = %r{(\A|/)(user_|admin_)?sessions?#|(?<![a-z])(log|sign)_?(in|out|off)s?(?![a-z])} #: Regexp
        REASONS = {
          secret: "it sends a secret that no row holds",
          upload: "it uploads over 1 MB",
          role: "it needs another kind of account than the #{Accounts::MOST_ROLES} that sign in",
          account: "it deletes an account, or changes how one signs in",
          delete: "no test makes what it deletes",
          once: "it changes a row only once, and no test changes it back",
          growth: "it would make a list longer each time, and no test deletes what it makes",
          count: "there are #{MOST_PLAYS} actions already"
        }.freeze #: Hash[Symbol, String]

        attr_reader :plays #: Array[Play]
        attr_reader :accounts #: Accounts

        # @rbs @rows: Hash[String, Row]
        # @rbs @pairing: Pairing
        # @rbs @reasons: Hash[String, Symbol]

        #: (Recording) -> void
        def initialize(recording)
          @rows = recording.rows
          @reasons = {}
          requests = recording.requests.select { |request| successful?(request) }
          sendable = requests.select { |request| passes?(request, unsendable(request)) }
          @accounts = Accounts.new(@rows, sendable)
          playable = sendable.select { |request| passes?(request, (:role unless accounts.playable?(request))) }
          reads, writes = playable.partition(&:read?)
          @pairing = Pairing.new(@rows, accounts, writes)
          @plays = within_count(without_growth(read_plays(reads) + write_plays(writes)))
        end

        # By the reason, the actions of controllers that tests reached and no play does.
        #: () -> Hash[String, Array[String]]
        def left_out
          targets = @reasons.keys - plays.flat_map(&:requests).map(&:target)
          targets.sort.group_by { |target| REASONS.fetch(@reasons.fetch(target)) }
        end

        private

        # A read that is redirected, or a write that saves nothing, was most likely refused. But an API may be read by
        # POST.
        #: (Request) -> bool
        def successful?(request)
          return request.status.between?(200, 299) if request.read?
          return false if request.target.match?(OF_SESSIONS)

          asks = request.json || !request.graphql.nil?
          request.writes? || (asks && request.status == 200 && request.parts("password").empty?)
        end

        #: (Request) -> Symbol?
        def unsendable(request)
          return :secret if Secrecy.in_request?(request)
          return :upload if request.parts("upload").any? { |upload| upload.text.nil? }

          :account if request.disturbs_account
        end

        #: (Request, Symbol?) -> bool
        def passes?(request, reason)
          @reasons[request.target] = reason if reason
          reason.nil?
        end

        # For each action and format, the requests of an account come first, and then those that did the most.
        #: (Array[Request]) -> Array[Array[Request]]
        def alike(requests)
          groups = requests.group_by { |each| [each.target, each.read? ? each.media_type : each.graphql] }
          groups.values.map do |group|
            group.sort_by.with_index { |request, index| [request.account ? 0 : 1, -request.queries, index] }
          end
        end

        #: (Array[Request]) -> Array[Play]
        def read_plays(reads) = alike(reads).map { |group| Play.new(request: group.fetch(0)) }

        # Those that make a row come first, since they may take another as their undoing.
        #: (Array[Request]) -> Array[Play]
        def write_plays(writes)
          groups = alike(writes).partition { |group| group.any? { |request| request.inserted.any? } }.flatten(1)
          none = [] #: Array[Play]
          groups.each_with_object(none) do |group, chosen|
            next if chosen.any? { |play| play.undo&.target == group.fetch(0).target }

            play = group.lazy.filter_map { |request| @pairing.play_of(request) }.first || unpaired_play(group)
            chosen << play if play
          end
        end

        #: (Array[Request]) -> Play?
        def unpaired_play(group)
          request = group.find { |each| passes?(each, unrepeatable(each)) }
          Play.new(request:) if request
        end

        #: (Request) -> Symbol?
        def unrepeatable(request)
          return :delete if request.verb == "DELETE"
          return if request.parts.any?(&:varied?)
          return :delete if request.deleted.any?

          :once if request.switches.any? || request.inserted.any?(&:single)
        end

        #: (Array[Play]) -> Array[Play]
        def without_growth(candidates)
          readers = candidates.map(&:request)
          adding, others = candidates.partition { |play| play.undo.nil? && play.request.inserted.any? }
          others.each { |play| accounts.admit(play.request) }
          adding.map(&:request).each { |request| accounts.admit(request, apart: needs_own_account?(request, readers)) }
          others + adding.select { |play| passes?(play.request, (:growth if listed?(play.request.inserted, readers))) }
        end

        # A page that lists an account's rows stays as it is if another account makes them.
        #: (Request, Array[Request]) -> bool
        def needs_own_account?(request, readers)
          usual = accounts.usual_for(request)
          return false if usual.nil? || listed?(request.inserted, readers)

          of_usual = request.inserted.map do |row|
            row.with(references: row.references.transform_values { |label| (label == request.account) ? usual : label })
          end
          listed?(of_usual, readers)
        end

        #: (Array[Insertion], Array[Request]) -> bool
        def listed?(rows, readers) = rows.any? { |row| readers.any? { |reader| lists?(reader, row) } }

        # Whether it reads, with no limit, the rows among which the new one would be.
        #: (Request, Insertion) -> bool
        def lists?(reader, row)
          loaded = reader.loaded.map { |label| accounts.stand_in(label) }
          reader.lists.any? do |list|
            parents = list.columns.map { |column| row.references[column] }
            list.table == row.table && parents.all? { |parent| parent && loaded.include?(accounts.stand_in(parent)) }
          end
        end

        # The controllers take turns.
        #: (Array[Play]) -> Array[Play]
        def within_count(candidates)
          turns = candidates.group_by { |play| play.request.controller }.values.flat_map do |own|
            own.partition { |play| !play.request.read? }.flatten(1).each_with_index.to_a
          end
          in_turn = turns.sort_by.with_index { |(_play, turn), index| [turn, index] }.map(&:first)
          in_turn.drop(MOST_PLAYS).each { |play| @reasons[play.request.target] = :count }
          in_turn.first(MOST_PLAYS).sort_by { |play| [play.request.target, play.request.media_type] }
        end
      end
    end
  end
end
