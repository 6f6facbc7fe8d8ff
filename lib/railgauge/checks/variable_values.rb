# frozen_string_literal: true

module Railgauge
  module Checks
    # Refuses a variable that sizes the server or the malloc, if its value would be passed over in silence.
    class VariableValues < Check
      WORKERS = Staging::ServerVariables::WORKERS #: String
      # glibc takes whatever is no number for no setting.
      GLIBC_NUMBER = /\AMALLOC_(ARENA_MAX|ARENA_TEST|(MMAP_MAX|MMAP_THRESHOLD|TOP_PAD|TRIM_THRESHOLD)_)\z/ #: Regexp

      # @rbs override
      def before_boot(workload, launch)
        launch.env.each do |name, value|
          wanted = wanted_instead(name, value.strip, workload, launch) unless value.empty?
          refuse(workload, launch, name, "is not #{wanted}") if wanted
        end
        check_hidden_workers(workload, launch) if own_puma?(workload, launch)
      end

      private

      #: (Workload, Rubies::Launch) -> bool
      def own_puma?(workload, launch)
        workload.kind_traits.serves_http && launch.variant.server.over(workload.server).command.nil?
      end

      # Nil if the value will do.
      #: (String, String, Workload, Rubies::Launch) -> String?
      def wanted_instead(name, value, workload, launch)
        return ("a whole number" unless value.match?(/\A-?(\d+|0x\h+)\z/)) if name.match?(GLIBC_NUMBER)
        return unless own_puma?(workload, launch)

        if name == WORKERS && value != "auto"
          number_within(0, Config::Settings::MAX_WORKERS, value)&.then { |number| "`auto` or #{number}" }
        elsif Staging::ServerVariables::THREADS.include?(name)
          number_within(1, Config::Settings::MAX_THREADS, value)
        end
      end

      #: (Integer, Integer, String) -> String?
      def number_within(least, most, value)
        return if Staging::ServerVariables.whole_number(value)&.between?(least, most)

        "a whole number from #{least} to #{most}"
      end

      #: (Workload, Rubies::Launch) -> void
      def check_hidden_workers(workload, launch)
        variant = launch.variant
        asked = Staging::ServerVariables.settings(variant.env).workers
        fixed = workload.server.workers
        return if asked.nil? || fixed.nil? || asked == fixed || variant.server.workers

        refuse(workload, launch, WORKERS, "has no effect beside the workload's `server.workers`",
          hint: "give the variant `server.workers` instead")
      end

      #: (Workload, Rubies::Launch, String, String, ?hint: String?) -> bot
      def refuse(workload, launch, name, problem, hint: nil)
        variant = launch.variant
        at = variant.locations["env.#{name}"] || workload.location("env.#{name}")
        raise InputError.new("the #{name} of variant #{variant.name} #{problem}", at:, hint:, variant: variant.name)
      end
    end
  end
end
