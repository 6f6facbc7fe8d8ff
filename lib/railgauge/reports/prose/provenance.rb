# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # Where a run's figures come from: the machines that measured, and the command that would measure again.
      class Provenance
        # A shell takes these as they are.
        PLAIN_WORD = %r{\A[\w@%+=:,./-]+\z} #: Regexp
        # An import may name hundreds of files, so a longer command keeps only its first and last words.
        MOST_WORDS = 40 #: Integer
        FIRST_WORDS = 20 #: Integer
        LAST_WORDS = 8 #: Integer

        # @rbs @findings: Analysis::Findings
        # @rbs @plan: Plan

        # Railgauge's command with these arguments, for a shell.
        #: (Array[String]) -> String
        def self.command_line(arguments)
          words = ["railgauge", *arguments].map { |word| quoted(Text.safe(word)) }
          words = [*words.first(FIRST_WORDS), "…", *words.last(LAST_WORDS)] if words.size > MOST_WORDS
          words.join(" ")
        end

        # Shellwords would put a backslash before every `=`, and nearly every variant has one.
        #: (String) -> String
        def self.quoted(word)
          return word if word.match?(PLAIN_WORD)

          escaped = word.gsub("'") { "'\\''" }
          "'#{escaped}'"
        end
        private_class_method :quoted

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
          @plan = findings.run.plan
        end

        # The machines and Railgauge's version, as far as they are known.
        #: () -> String
        def machine
          return "Imported from #{@plan.imported_from}" if @plan.imported_from

          [*hosts, "Railgauge #{@plan.railgauge_version}"].reject(&:empty?).join(" · ")
        end

        # For a shell. Nil if the run did not record it.
        #: () -> String?
        def command
          Provenance.command_line(@plan.command) if @plan.command.any?
        end

        private

        # Hosts that are alike are counted.
        #: () -> Array[String]
        def hosts
          spread_over = @findings.rounds_by_host.map { |rounds| rounds.fetch(0).host_description }
          return [describe(@plan.host_description)] if spread_over.empty?

          counts = spread_over.map { |host| describe(host) }.tally
          counts.map { |description, count| "#{Numbers.count(count, "host")}: #{description}" }
        end

        #: (HostDescription) -> String
        def describe(host)
          [host.cpu, cores_of(host), *limits_of(host), host.kernel, host.libc, *flaws_of(host)].compact.join(" · ")
        end

        # By name alone. The JSON has what the kernel says of each.
        #: (HostDescription) -> Array[String]
        def flaws_of(host)
          states = host.mitigations
          return [] unless states

          mitigated = states.select { |_flaw, state| state.include?("Mitigation") }.keys
          lists = {"mitigated" => mitigated, "not mitigated" => states.keys - mitigated}
          named = lists.filter_map { |title, flaws| "#{title}: #{flaws.join(", ")}" if flaws.any? }
          named.empty? ? ["no mitigations needed"] : named
        end

        #: (HostDescription) -> String?
        def cores_of(host)
          count = host.cores
          return unless count

          host.machine_cores ? "#{count} of #{host.machine_cores} cores" : Numbers.count(count, "core")
        end

        #: (HostDescription) -> Array[String?]
        def limits_of(host)
          quota = host.cpu_quota
          bytes = host.memory_limit_bytes
          [quota && format("CPU quota %g", quota), bytes && "memory limit #{Numbers.quantity(bytes.to_f, "B")}"]
        end
      end
    end
  end
end
