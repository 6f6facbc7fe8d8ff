# frozen_string_literal: true

module Railgauge
  module Config
    # Refuses the keys of a workload that would have no effect on its kind of program, or in its mode.
    class IdleKeys
      # @rbs @section: Section

      #: (Section) -> void
      def initialize(section)
        @section = section
      end

      # A suite may hold several kinds, and a key needs only one of them.
      #: (Array[WorkloadKind]) -> void
      def check_kinds(kinds)
        idle_keys = keys_of(WorkloadKind::TABLE.values) - keys_of(kinds)
        idle = @section.first_of(idle_keys)
        refuse_on(kinds, idle, hint: kind_hint(idle.label)) if idle

        selection = @section.first_of(Keys::FOR_SUITES)
        refuse_on(kinds, selection, hint: "it goes with `suite`") if selection && !@section.key?("suite")
        return unless @section.first_of(%w[builtin suite])

        @section["dir"]&.refuse("a built-in workload or a suite has its own folder", hint: "remove `dir`")
      end

      #: (Mode) -> void
      def check_mode(mode)
        idle_keys = Mode::TABLE.values.flat_map(&:keys) - mode.keys
        idle = @section.first_of(idle_keys)
        return unless idle

        idle.refuse("`#{idle.label}` has no effect in #{mode.name} mode",
          hint: "remove it, or set `mode: #{mode_for(idle.label)}`")
      end

      private

      #: (Array[WorkloadKind]) -> Array[String]
      def keys_of(kinds) = kinds.flat_map { |kind| Keys.for_kind(kind) }

      #: (Array[WorkloadKind], Field, hint: String) -> bot
      def refuse_on(kinds, field, hint:)
        field.refuse("`#{field.label}` has no effect on this #{kinds.map(&:name).join(" or ")}", hint:)
      end

      #: (String) -> String
      def kind_hint(key)
        homes = WorkloadKind::TABLE.values.select { |kind| Keys.for_kind(kind).include?(key) }
        hint = "it goes with `#{homes.map(&:name).join("` or `")}`"
        (key == "actions") ? "#{hint}; write `iterations`" : hint
      end

      # Of the modes that take the key, the one that takes most others, since it is the least likely to refuse them.
      #: (String) -> String?
      def mode_for(key)
        homes = Mode::TABLE.values.select { |mode| mode.keys.any?(key) }
        homes.max_by { |mode| mode.keys.size }&.name
      end
    end
  end
end
